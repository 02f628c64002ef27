import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("wall", new THREE.BoxGeometry(2, 1.6, 0.25).translate(0, 0.8, -0.125), { color: 0xa83a28 });
  const tilt = 0.3;
  const leaned = (geometry: THREE.BufferGeometry) => geometry.rotateX(-tilt).translate(0, 0.007, 1.6 * Math.tan(tilt) + 0.024);
  for (const x of [-0.22, 0.22]) add("ladder", leaned(new THREE.BoxGeometry(0.04, 2.1, 0.05).translate(x, 1.05, 0)), { color: 0xc49a62 });
  for (let i = 1; i <= 6; i++) {
    add("rung", leaned(new THREE.CylinderGeometry(0.016, 0.016, 0.44).rotateZ(Math.PI / 2).translate(0, 0.3 * i, 0)), { color: 0xc49a62 });
  }
  return root;
}

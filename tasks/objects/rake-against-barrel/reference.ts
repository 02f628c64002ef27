import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("barrel", new THREE.CylinderGeometry(0.3, 0.3, 0.9).translate(0, 0.45, -0.3), { color: 0x8b5a2b });
  const tilt = 0.3;
  const leaned = (geometry: THREE.BufferGeometry) => geometry.rotateX(-tilt).translate(0, 0.004, 0.9 * Math.tan(tilt) + 0.014);
  add("handle", leaned(new THREE.CylinderGeometry(0.015, 0.015, 1.4).translate(0, 0.7, 0)), { color: 0xdeb887 });
  add("head", leaned(new THREE.BoxGeometry(0.34, 0.025, 0.025).translate(0, 1.41, 0)), { color: 0x484a4e });
  for (let i = -2; i <= 2; i++) {
    add("tine", leaned(new THREE.ConeGeometry(0.009, 0.1).rotateX(Math.PI / 2).translate(0.075 * i, 1.41, 0.06)), { color: 0x484a4e });
  }
  return root;
}

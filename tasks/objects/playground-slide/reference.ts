import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("platform", new THREE.BoxGeometry(0.8, 0.06, 0.8).translate(0, 1.2, 0), { color: 0x2878d8 });
  for (const x of [-0.35, 0.35]) {
    for (const z of [-0.35, 0.35]) add("leg", new THREE.CylinderGeometry(0.03, 0.03, 1.18).translate(x, 0.59, z), { color: 0xd83030 });
  }
  const slope = Math.asin(1.18 / 2.2);
  add("chute", new THREE.BoxGeometry(0.6, 0.04, 2.2).translate(0, 0, 1.1).rotateX(slope).translate(0, 1.197, 0.4), { color: 0xffd830 });
  return root;
}

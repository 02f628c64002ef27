import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("base", new THREE.BoxGeometry(0.4, 0.03, 0.4).translate(0, 0.015, 0), { color: 0xc49a62 });
  add("peg", new THREE.CylinderGeometry(0.015, 0.015, 0.3).translate(0, 0.18, 0), { color: 0xd83030 });
  for (const i of [0, 1]) {
    add("ring", new THREE.TorusGeometry(0.1, 0.014).rotateX(Math.PI / 2).translate(0.008 * i, 0.044 + 0.0265 * i, 0), { color: 0x2878d8 });
  }
  return root;
}

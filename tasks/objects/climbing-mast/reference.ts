import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("mast", new THREE.CylinderGeometry(0.1, 0.1, 3).translate(0, 1.5, 0), { color: 0x8b5a2b });
  for (let i = 0; i < 12; i++) {
    add("peg", new THREE.CylinderGeometry(0.025, 0.025, 0.4).rotateZ(Math.PI / 2).translate(0.25, 0.3 + 0.22 * i, 0).rotateY(0.8 * i), { color: 0xdeb887 });
  }
  return root;
}

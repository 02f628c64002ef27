import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("board", new THREE.BoxGeometry(0.7, 1, 0.04).translate(0, 0.5, -0.02), { color: 0xdeb887 });
  add("nail", new THREE.CylinderGeometry(0.008, 0.008, 0.16).rotateX(Math.PI / 2).translate(0, 0.8, 0.07), { color: 0x6c6e70, metalness: 1 });
  add("wreath", new THREE.TorusGeometry(0.2, 0.045, 16, 48).translate(0, 0.653, 0.05), { color: 0x1c5a26 });
  return root;
}

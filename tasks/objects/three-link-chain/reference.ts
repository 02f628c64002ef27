import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("post", new THREE.BoxGeometry(0.08, 0.7, 0.04).translate(0, 0.35, -0.02), { color: 0x8b5a2b });
  add("peg", new THREE.CylinderGeometry(0.01, 0.01, 0.14).rotateX(Math.PI / 2).translate(0, 0.6, 0.07), { color: 0xdeb887 });
  const [radius, wire] = [0.05, 0.01];
  for (let i = 0; i < 3; i++) {
    const link = new THREE.TorusGeometry(radius, wire, 12, 32).rotateY((i * Math.PI) / 2);
    add("link", link.translate(0, 0.61 - (radius - wire) * (1 + 2 * i), 0.08), { color: 0xaab0b6, metalness: 1 });
  }
  return root;
}

import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("chest", new THREE.BoxGeometry(1.2, 0.25, 0.3).translate(0, 0.125, 0), { color: 0x6b4423 });
  for (let i = 0; i < 7; i++) {
    const height = 1.2 - 0.12 * i;
    const profile = [[0, 0], [0.06, 0], [0.06, height], [0.053, height], [0.053, 0.02], [0, 0.02]];
    const pipe = new THREE.LatheGeometry(profile.map(([r, y]) => new THREE.Vector2(r, y)), 24);
    add("pipe", pipe.translate(0.15 * (i - 3), 0.25, 0), { color: 0xc9a043, metalness: 0.9 });
  }
  return root;
}

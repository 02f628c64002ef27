import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  const profile = [[0, 0], [0.11, 0], [0.15, 0.26], [0.144, 0.26], [0.105, 0.008], [0, 0.008]];
  add("bucket", new THREE.LatheGeometry(profile.map(([r, y]) => new THREE.Vector2(r, y)), 40), { color: 0xc4c8ce, metalness: 0.9 });
  add("ball", new THREE.SphereGeometry(0.08).translate(0, 0.088, 0), { color: 0xf27020 });
  return root;
}

import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  const [radius, height] = [0.15, 0.9];
  const along = (s: number) => {
    const angle = Math.max(0, s - height) / radius;
    return new THREE.Vector3(radius * (1 - Math.cos(angle)), Math.min(s, height) + radius * Math.sin(angle), 0);
  };
  for (let i = 0; i < 15; i++) {
    const points = [0, 1, 2, 3, 4].map((step) => along(0.1 * i + 0.025 * step));
    const look = { color: i % 2 ? 0xffffff : 0xd02020, roughness: 0.15, side: THREE.DoubleSide };
    add("cane", new THREE.TubeGeometry(new THREE.CatmullRomCurve3(points), 12, 0.035, 16), look);
  }
  return root;
}

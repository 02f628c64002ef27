import * as THREE from "three";

export default function (): THREE.Group {
  const root = new THREE.Group();
  const crate = new THREE.Group();
  const pine = new THREE.MeshStandardMaterial({ color: 0xc9a06a });
  const plank = (w: number, h: number, d: number, x: number, y: number, z: number) => {
    const m = new THREE.Mesh(new THREE.BoxGeometry(w, h, d), pine);
    m.position.set(x, y, z);
    crate.add(m);
  };
  plank(0.44, 0.015, 0.44, 0, 0.0075, 0);
  for (const s of [-1, 1]) {
    for (const y of [0.04, 0.1]) {
      plank(0.44, 0.045, 0.012, 0, y, s * 0.214);
      plank(0.012, 0.045, 0.416, s * 0.214, y, 0);
    }
    for (const t of [-1, 1]) plank(0.02, 0.13, 0.02, s * 0.228, 0.065, t * 0.21);
  }
  const r = 0.041;
  const oranges = new THREE.InstancedMesh(new THREE.SphereGeometry(r, 20, 14), new THREE.MeshStandardMaterial({ color: 0xf58a12 }), 55);
  let n = 0;
  for (let level = 0; level < 5; level++) {
    const side = 5 - level;
    for (let i = 0; i < side * side; i++) {
      const x = ((i % side) - (side - 1) / 2) * 2 * r, z = (Math.floor(i / side) - (side - 1) / 2) * 2 * r;
      oranges.setMatrixAt(n++, new THREE.Matrix4().makeTranslation(x, 0.015 + r + level * r * 1.4, z));
    }
  }
  root.add(crate, oranges);
  return root;
}

import * as THREE from "three";

export default function createDiner(): THREE.Group {
  const diner = new THREE.Group();
  const mat = (color: number, extra = {}) => new THREE.MeshStandardMaterial({ color, ...extra });
  const block = (w: number, h: number, d: number, x: number, y: number, z: number, m: THREE.Material) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(w, h, d), m);
    mesh.position.set(x, y, z);
    diner.add(mesh);
    return mesh;
  };
  const chrome = mat(0xd0d4d8, { metalness: 0.9, roughness: 0.25 });

  // Main body
  block(8, 2.8, 3.6, 0, 1.4, 0, mat(0x7fd0c8));

  // Rounded roof
  const roof = new THREE.Mesh(new THREE.CylinderGeometry(1.9, 1.9, 8.2, 32, 1, false, 0, Math.PI), chrome);
  roof.rotation.z = Math.PI / 2;
  roof.scale.x = 0.45;
  roof.position.y = 2.8;
  diner.add(roof);

  // Row of windows
  for (const x of [-3.2, -2.2, -1.2, 1.2, 2.2, 3.2]) {
    block(0.9, 1.1, 0.06, x, 1.7, 1.82, chrome);
    block(0.78, 0.98, 0.06, x, 1.7, 1.835, mat(0x9fd4ff, { roughness: 0.1 }));
  }

  // Door
  block(1, 2.1, 0.08, 0, 1.05, 1.83, mat(0xc42a2a));

  // Sign above the door
  block(2, 1.3, 0.16, 0, 3.1, 1.87, mat(0xc42a2a));

  // Raised "24"
  const white = mat(0xffffff, { emissive: 0xffffff, emissiveIntensity: 0.4 });
  const segments: Record<string, number[]> = {
    a: [0.55, 0.13, 0, 0.4], g: [0.55, 0.13, 0, 0], d: [0.55, 0.13, 0, -0.4],
    f: [0.13, 0.53, -0.21, 0.2], b: [0.13, 0.53, 0.21, 0.2], e: [0.13, 0.53, -0.21, -0.2], c: [0.13, 0.53, 0.21, -0.2],
  };
  ["abged", "fgbc"].forEach((digit, i) => {
    for (const key of digit) {
      const [w, h, x, y] = segments[key];
      block(w, h, 0.1, x + (i - 0.5) * 0.8, 3.1 + y, 2, white);
    }
  });
  return diner;
}

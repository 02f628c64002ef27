import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("pole", new THREE.CylinderGeometry(0.03, 0.03, 1.3).translate(0, 0.65, 0), { color: 0x6c6e70 });
  add("sign", new THREE.BoxGeometry(1.1, 0.45, 0.08).translate(0, 1.5, 0), { color: 0x1f8a3a });
  // The two ends of each stroke, on a grid of 4 by 6.
  const strokes = ["0006 0040 0333 0646", "0046 0640", "2026", "2026 0646"];
  strokes.forEach((letter, i) => {
    for (const stroke of letter.split(" ")) {
      const [ax, ay, bx, by] = [...stroke].map((digit) => 0.04 * Number(digit));
      const bar = new THREE.BoxGeometry(Math.hypot(bx - ax, by - ay) + 0.03, 0.035, 0.02).rotateZ(Math.atan2(by - ay, bx - ax));
      add("letters", bar.translate(0.24 * i - 0.44 + (ax + bx) / 2, 1.38 + (ay + by) / 2, 0.05), { emissive: 0xffffff });
    }
  });
  return root;
}

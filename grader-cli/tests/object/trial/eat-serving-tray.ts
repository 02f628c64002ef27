import * as THREE from "three";

export default function (): THREE.Group {
  const group = new THREE.Group();
  const steel = new THREE.MeshStandardMaterial({ color: 0xc3c7cb, metalness: 0.95, roughness: 0.38 });
  const paint = new THREE.MeshStandardMaterial({ color: 0xc0261e, roughness: 0.6 });
  const base = new THREE.Mesh(new THREE.BoxGeometry(0.6, 0.006, 0.4), steel);
  base.position.y = 0.003;
  group.add(base);
  for (const s of [-1, 1]) {
    const longRim = new THREE.Mesh(new THREE.BoxGeometry(0.612, 0.035, 0.006), steel);
    longRim.position.set(0, 0.0175, s * 0.203);
    const shortRim = new THREE.Mesh(new THREE.BoxGeometry(0.006, 0.035, 0.4), steel);
    shortRim.position.set(s * 0.303, 0.0175, 0);
    group.add(longRim, shortRim);
  }
  const poly = (pts: number[][]) => new THREE.Shape(pts.map(([x, y]) => new THREE.Vector2(x, y)));
  const E = poly([[0, 0], [5, 0], [5, 1.4], [1.5, 1.4], [1.5, 2.9], [4.3, 2.9], [4.3, 4.2], [1.5, 4.2], [1.5, 5.6], [5, 5.6], [5, 7], [0, 7]]);
  const A = poly([[0, 0], [1.6, 0], [2.1, 1.6], [4.3, 1.6], [4.8, 0], [6.4, 0], [4, 7], [2.4, 7]]);
  A.holes.push(poly([[2.5, 2.9], [3.9, 2.9], [3.2, 5.2]]));
  const T = poly([[2, 0], [3.5, 0], [3.5, 5.6], [5.5, 5.6], [5.5, 7], [0, 7], [0, 5.6], [2, 5.6]]);
  [E, A, T].forEach((shape, i) => {
    const letter = new THREE.Mesh(new THREE.ShapeGeometry(shape).scale(0.02, 0.02, 1).rotateX(-Math.PI / 2), paint);
    letter.position.set([-0.19, -0.07, 0.065][i], 0.0064, 0.07);
    group.add(letter);
  });
  return group;
}

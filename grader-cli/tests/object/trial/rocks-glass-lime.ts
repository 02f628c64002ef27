import * as THREE from "three";

export default function (): THREE.Group {
  const g = new THREE.Group();
  const profile = [[0, 0], [0.038, 0], [0.04, 0.003], [0.043, 0.085], [0.04, 0.085], [0.037, 0.024], [0, 0.022]];
  const tumbler = new THREE.Mesh(
    new THREE.LatheGeometry(profile.map(([x, y]) => new THREE.Vector2(x, y)), 48),
    new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0.03, thickness: 0.01, ior: 1.5 }),
  );
  const wedge = new THREE.Group();
  const half = (r: number, depth: number, color: number) =>
    new THREE.Mesh(
      new THREE.ExtrudeGeometry(new THREE.Shape().absarc(0, 0, r, 0, Math.PI, false), { depth, bevelEnabled: false }).translate(0, 0, -depth / 2),
      new THREE.MeshStandardMaterial({ color }),
    );
  const peel = half(0.026, 0.01, 0x3f8f1f);
  const flesh = half(0.023, 0.011, 0xb9dc5c);
  flesh.position.y = -0.0004;
  wedge.add(peel, flesh);
  wedge.position.set(0.0415, 0.076, 0);
  wedge.rotation.z = -0.25;
  g.add(tumbler, wedge);
  return g;
}

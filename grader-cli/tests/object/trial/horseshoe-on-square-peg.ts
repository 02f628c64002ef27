import * as THREE from "three";

export default function (): THREE.Group {
  const g = new THREE.Group();
  const timber = new THREE.MeshStandardMaterial({ color: 0x8a6238 });
  const backboard = new THREE.Mesh(new THREE.BoxGeometry(0.26, 0.34, 0.02), timber);
  backboard.position.set(0, 0.17, -0.01);
  const peg = new THREE.Mesh(new THREE.BoxGeometry(0.024, 0.024, 0.07), timber);
  peg.position.set(0, 0.24, 0.035);
  const inner = 0.045, outer = 0.067;
  const s = new THREE.Shape();
  s.absarc(0, 0, outer, -0.9, Math.PI + 0.9, false);
  s.absarc(0, 0, inner, Math.PI + 0.9, -0.9, true);
  const shoe = new THREE.Mesh(
    new THREE.ExtrudeGeometry(s, { depth: 0.009, bevelEnabled: false, curveSegments: 32 }),
    new THREE.MeshStandardMaterial({ color: 0x45474a, metalness: 0.85, roughness: 0.55 }),
  );
  shoe.position.set(0, 0.252 - Math.sqrt(inner * inner - 0.012 * 0.012), 0.025);
  g.add(backboard, peg, shoe);
  return g;
}

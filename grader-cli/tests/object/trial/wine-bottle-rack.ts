import * as THREE from "three";

function bottle(color: number): THREE.Group {
  const g = new THREE.Group();
  const pts = [[0, 0], [0.037, 0], [0.037, 0.19], [0.03, 0.215], [0.014, 0.24], [0.014, 0.3], [0, 0.3]];
  g.add(new THREE.Mesh(new THREE.LatheGeometry(pts.map(([x, y]) => new THREE.Vector2(x, y)), 24), new THREE.MeshStandardMaterial({ color, roughness: 0.12 })));
  const foil = new THREE.Mesh(new THREE.CylinderGeometry(0.015, 0.015, 0.045, 16), new THREE.MeshStandardMaterial({ color: 0x8a1424 }));
  foil.position.y = 0.28;
  const label = new THREE.Mesh(new THREE.CylinderGeometry(0.0376, 0.0376, 0.08, 24, 1, true), new THREE.MeshStandardMaterial({ color: 0xf1e8d0 }));
  label.position.y = 0.1;
  return g.add(foil, label);
}

export default function (): THREE.Group {
  const root = new THREE.Group();
  const wood = new THREE.MeshStandardMaterial({ color: 0x8f5e34 });
  const xs = [0.1, 0, -0.1];
  for (const z of [-0.09, 0.04]) {
    const s = new THREE.Shape().moveTo(-0.17, 0).lineTo(0.17, 0).lineTo(0.17, 0.08);
    for (const x of xs) s.absarc(x, 0.08, 0.038, 0, Math.PI, true);
    s.lineTo(-0.17, 0.08);
    const cradle = new THREE.Mesh(new THREE.ExtrudeGeometry(s, { depth: 0.018, bevelEnabled: false }), wood);
    cradle.position.z = z;
    root.add(cradle);
  }
  for (const x of [-0.155, 0.155]) {
    const rail = new THREE.Mesh(new THREE.BoxGeometry(0.02, 0.02, 0.17), wood);
    rail.position.set(x, 0.025, -0.016);
    root.add(rail);
  }
  xs.forEach((x, i) => {
    const b = bottle([0x17361c, 0x2a0c14, 0x4a5a1c][i]);
    b.rotation.x = Math.PI / 2;
    b.position.set(x, 0.079, -0.12);
    root.add(b);
  });
  return root;
}

import * as THREE from "three";

const R = 0.5, H = 0.22;
const rind = new THREE.MeshStandardMaterial({ color: 0xe0a838, roughness: 0.6 });
const paste = new THREE.MeshStandardMaterial({ color: 0xf7e08e, roughness: 0.8 });

function makeWheel(): THREE.Mesh {
  const profile = [[0, 0], [R - 0.05, 0], [R, 0.05], [R, H - 0.05], [R - 0.05, H], [0, H]];
  return new THREE.Mesh(new THREE.LatheGeometry(profile.map(([x, y]) => new THREE.Vector2(x, y)), 48), rind);
}

export default function (): THREE.Group {
  const group = new THREE.Group();
  for (let i = 0; i < 4; i++) {
    const w = makeWheel();
    w.position.set(i === 3 ? R * 0.8 : 0.01 * i, i * H, 0);
    group.add(w);
  }
  const sector = new THREE.Shape();
  sector.moveTo(0, 0).absarc(0, 0, R, -0.35, 0.35, false).lineTo(0, 0);
  const wedge = new THREE.Mesh(new THREE.ExtrudeGeometry(sector, { depth: H, bevelEnabled: false }).rotateX(-Math.PI / 2), [rind, paste]);
  wedge.position.set(-0.3, 0, R + 0.13);
  group.add(wedge);
  return group;
}

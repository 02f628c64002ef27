import * as THREE from "three";

const metal = new THREE.MeshStandardMaterial({ color: 0x6f747a, metalness: 0.8, roughness: 0.4, side: THREE.DoubleSide });

function createMuffin(): THREE.Group {
  const g = new THREE.Group();
  const geo = new THREE.CylinderGeometry(0.33, 0.25, 0.3, 48);
  const p = geo.attributes.position;
  for (let i = 0; i < p.count; i++) {
    const k = 1 + 0.025 * Math.cos(24 * Math.atan2(p.getX(i), p.getZ(i)));
    p.setXYZ(i, p.getX(i) * k, p.getY(i), p.getZ(i) * k);
  }
  const liner = new THREE.Mesh(geo, new THREE.MeshStandardMaterial({ color: 0xf2e4d0, flatShading: true }));
  liner.position.y = 0.15;
  const dome = new THREE.Mesh(new THREE.SphereGeometry(0.39, 24, 16), new THREE.MeshStandardMaterial({ color: 0xc48640 }));
  dome.scale.y = 0.55;
  dome.position.y = 0.43;
  g.add(liner, dome);
  return g;
}

export default function (): THREE.Group {
  const root = new THREE.Group();
  const counter = new THREE.Mesh(new THREE.BoxGeometry(4.8, 0.1, 2.6), new THREE.MeshStandardMaterial({ color: 0xe6e1d8 }));
  counter.position.set(0.5, 0.05, 0);
  root.add(counter);
  const tin = new THREE.Group();
  tin.position.y = 0.1;
  root.add(tin);
  const sheet = new THREE.Shape().moveTo(-1.45, -1).lineTo(1.45, -1).lineTo(1.45, 1).lineTo(-1.45, 1);
  for (let i = 0; i < 6; i++) {
    const x = ((i % 3) - 1) * 0.9, z = i < 3 ? -0.45 : 0.45;
    sheet.holes.push(new THREE.Path().absarc(x, -z, 0.35, 0, Math.PI * 2, true));
    const cup = new THREE.Mesh(new THREE.LatheGeometry([new THREE.Vector2(0, 0.005), new THREE.Vector2(0.27, 0.005), new THREE.Vector2(0.35, 0.3)], 32), metal);
    cup.position.set(x, 0, z);
    tin.add(cup);
    if (i === 5) continue;
    const m = createMuffin();
    m.position.set(x, 0.11, z);
    root.add(m);
  }
  const top = new THREE.Mesh(new THREE.ExtrudeGeometry(sheet, { depth: 0.02, bevelEnabled: false }).rotateX(-Math.PI / 2), metal);
  top.position.y = 0.29;
  tin.add(top);
  const tipped = createMuffin();
  tipped.rotation.z = -Math.PI / 2 + 0.3;
  tipped.position.set(1.9, 0.345, 0.4);
  root.add(tipped);
  return root;
}

import * as THREE from "three";

function box(parent: THREE.Object3D, size: number[], at: number[], color: number, metalness = 0) {
  const m = new THREE.Mesh(new THREE.BoxGeometry(size[0], size[1], size[2]), new THREE.MeshStandardMaterial({ color, metalness }));
  m.position.fromArray(at);
  parent.add(m);
  return m;
}

function buildLocker() {
  const g = new THREE.Group();
  box(g, [0.45, 1.5, 0.45], [0, 0.75, 0], 0xb81f24, 0.3);
  box(g, [0.39, 1.38, 0.012], [0, 0.77, 0.231], 0xcc2a2e, 0.3);
  for (let i = 0; i < 5; i++) box(g, [0.22, 0.012, 0.008], [0, 1.25 + i * 0.03, 0.24], 0x301010);
  box(g, [0.02, 0.12, 0.025], [0.15, 0.85, 0.248], 0xcccccc, 1);
  return g;
}

function buildBat() {
  const g = new THREE.Group();
  box(g, [0.04, 0.56, 0.108], [0, 0.28, 0], 0xe3c48e);
  const grip = new THREE.Mesh(new THREE.CylinderGeometry(0.017, 0.017, 0.32, 16), new THREE.MeshStandardMaterial({ color: 0x202020 }));
  grip.position.y = 0.7;
  g.add(grip);
  return g;
}

export default function (): THREE.Group {
  const root = new THREE.Group();
  const b = buildBat();
  b.rotation.z = 0.26;
  b.position.set(0.5, 0.005, 0.05);
  root.add(buildLocker(), b);
  return root;
}

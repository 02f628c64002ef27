import * as THREE from "three";

export default function (): THREE.Group {
  const root = new THREE.Group();
  const mk = (geo: THREE.BufferGeometry, color: number, metalness = 0) => new THREE.Mesh(geo, new THREE.MeshStandardMaterial({ color, metalness, roughness: 0.4 }));
  const stoneLower = mk(new THREE.BoxGeometry(0.2, 0.015, 0.07), 0x5d7f8f);
  stoneLower.position.y = 0.0075;
  const stoneUpper = mk(new THREE.BoxGeometry(0.2, 0.015, 0.07), 0xd8d2c0);
  stoneUpper.position.y = 0.0225;
  root.add(stoneLower, stoneUpper);

  const knife = new THREE.Group();
  const outline = new THREE.Shape();
  outline.moveTo(0.09, 0.02).lineTo(-0.05, 0.02).quadraticCurveTo(-0.1, 0.018, -0.12, 0.008).quadraticCurveTo(-0.06, -0.028, 0.09, -0.026);
  const blade = mk(new THREE.ExtrudeGeometry(outline, { depth: 0.002, bevelEnabled: false }).rotateX(-Math.PI / 2), 0xd5d9dd, 1);
  const handle = mk(new THREE.BoxGeometry(0.115, 0.016, 0.024), 0x21160f);
  handle.position.set(0.1475, 0.001, -0.008);
  knife.add(blade, handle);
  knife.position.y = 0.03;
  knife.rotation.y = -0.8;
  root.add(knife);
  return root;
}

import * as THREE from "three";

function stadium(radius: number, straight: number): THREE.Curve<THREE.Vector3> {
  const pts: THREE.Vector3[] = [];
  for (let i = 0; i < 32; i++) {
    const a = ((i + 0.5) / 32) * Math.PI * 2;
    pts.push(new THREE.Vector3(0, Math.sin(a) * radius + Math.sign(Math.sin(a)) * straight, Math.cos(a) * radius));
  }
  return new THREE.CatmullRomCurve3(pts, true);
}

export default function (): THREE.Group {
  const group = new THREE.Group();
  const brass = new THREE.MeshStandardMaterial({ color: 0xc8a23c, metalness: 1, roughness: 0.3 });
  const steel = new THREE.MeshStandardMaterial({ color: 0xa8adb3, metalness: 1, roughness: 0.35 });
  const body = new THREE.Mesh(new THREE.BoxGeometry(1, 0.85, 0.36), brass);
  body.position.y = 0.425;
  const keyhole = new THREE.Mesh(new THREE.CircleGeometry(0.07, 20), new THREE.MeshStandardMaterial({ color: 0x111111 }));
  keyhole.position.set(0, 0.4, 0.18);
  const pts = [new THREE.Vector3(-0.3, 0.7, 0), new THREE.Vector3(-0.3, 1.1, 0)];
  for (let i = 0; i <= 12; i++) pts.push(new THREE.Vector3(-0.3 * Math.cos((i / 12) * Math.PI), 1.45 + 0.3 * Math.sin((i / 12) * Math.PI), 0));
  pts.push(new THREE.Vector3(0.3, 1.1, 0));
  const shackle = new THREE.Mesh(new THREE.TubeGeometry(new THREE.CatmullRomCurve3(pts), 64, 0.07, 16), steel);
  const shackleTip = new THREE.Mesh(new THREE.SphereGeometry(0.07, 16, 12), steel);
  shackleTip.position.set(0.3, 1.1, 0);
  const chainLink = new THREE.Mesh(new THREE.TubeGeometry(stadium(0.22, 0.22), 96, 0.09, 16, true), steel);
  chainLink.position.y = 1.75 - 0.16 + 0.44;
  group.add(body, keyhole, shackle, shackleTip, chainLink);
  return group;
}

import * as THREE from "three";

export default function (): THREE.Group {
  const root = new THREE.Group();
  const steel = new THREE.MeshStandardMaterial({ color: 0xc0c4c8, metalness: 1, roughness: 0.25 });
  const oak = new THREE.MeshStandardMaterial({ color: 0x7a4c26 });

  const mug = new THREE.Group();
  const wall = [[0, 0], [0.3, 0], [0.28, 0.7], [0.25, 0.7], [0.26, 0.05], [0, 0.05]].map(([x, y]) => new THREE.Vector2(x, y));
  mug.add(new THREE.Mesh(new THREE.LatheGeometry(wall, 32), oak));
  const mugHandle = new THREE.Mesh(new THREE.TorusGeometry(0.2, 0.03, 12, 32, Math.PI), oak);
  mugHandle.rotation.z = -Math.PI / 2;
  mugHandle.position.set(0.275, 0.38, 0);
  mug.add(mugHandle);

  const prosthetic = new THREE.Group();
  const cuff = new THREE.Mesh(new THREE.CylinderGeometry(0.17, 0.11, 0.35, 24), new THREE.MeshStandardMaterial({ color: 0x2a1a10 }));
  cuff.position.y = 0.6;
  const pts = [new THREE.Vector3(0, 0.45, 0), new THREE.Vector3(0, 0.25, 0)];
  for (let d = 120; d <= 400; d += 20) pts.push(new THREE.Vector3(0, 0.14 * Math.sin((d * Math.PI) / 180), 0.14 * Math.cos((d * Math.PI) / 180)));
  const hook = new THREE.Mesh(new THREE.TubeGeometry(new THREE.CatmullRomCurve3(pts), 64, 0.022, 12), steel);
  const hookPoint = new THREE.Mesh(new THREE.SphereGeometry(0.022, 12, 8), steel);
  hookPoint.position.copy(pts[pts.length - 1]);
  prosthetic.add(cuff, hook, hookPoint);
  prosthetic.position.set(0.37, 0.64, 0);
  prosthetic.rotation.z = -0.25;
  root.add(mug, prosthetic);
  return root;
}

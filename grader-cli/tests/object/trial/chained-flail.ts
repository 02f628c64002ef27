import * as THREE from "three";

export default function createFlail(): THREE.Group {
  const flail = new THREE.Group();
  const iron = new THREE.MeshStandardMaterial({ color: 0x55585c, metalness: 0.9, roughness: 0.45 });
  const wood = new THREE.MeshStandardMaterial({ color: 0x5b3a20 });

  // ---- Handle ----
  const shaft = new THREE.Mesh(new THREE.CylinderGeometry(0.03, 0.035, 0.9, 16), wood);
  shaft.position.y = 0.45;
  const cap = new THREE.Mesh(new THREE.CylinderGeometry(0.038, 0.038, 0.08, 16), iron);
  cap.position.y = 0.88;
  flail.add(shaft, cap);

  // ---- Chain ----
  const path = new THREE.CatmullRomCurve3([
    new THREE.Vector3(0, 0.93, 0), new THREE.Vector3(0.13, 1.02, 0), new THREE.Vector3(0.3, 0.93, 0), new THREE.Vector3(0.37, 0.7, 0),
  ]);
  const count = Math.round(path.getLength() / 0.052);
  const linkGeo = new THREE.TorusGeometry(0.022, 0.007, 8, 20).scale(1, 1.5, 1);
  for (let i = 0; i <= count; i++) {
    const m = new THREE.Mesh(linkGeo, iron);
    m.position.copy(path.getPointAt(i / count));
    m.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), path.getTangentAt(i / count));
    m.rotateY((i % 2) * Math.PI * 0.5);
    flail.add(m);
  }

  // ---- Spiked ball ----
  const centre = new THREE.Vector3(0.38, 0.57, 0);
  const ball = new THREE.Mesh(new THREE.SphereGeometry(0.11, 24, 18), iron);
  ball.position.copy(centre);
  flail.add(ball);
  for (let i = 2; i < 20; i++) {
    const y = 1 - (i + 0.5) / 10, rad = Math.sqrt(1 - y * y);
    const dir = new THREE.Vector3(rad * Math.cos(i * 2.4), y, rad * Math.sin(i * 2.4));
    const spike = new THREE.Mesh(new THREE.ConeGeometry(0.022, 0.09, 10), iron);
    spike.position.copy(centre).addScaledVector(dir, 0.145);
    spike.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), dir);
    flail.add(spike);
  }
  return flail;
}

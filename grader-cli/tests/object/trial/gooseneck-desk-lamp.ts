import * as THREE from "three";

export default function createLamp(): THREE.Group {
  const lamp = new THREE.Group();
  const enamel = new THREE.MeshStandardMaterial({ color: 0x1f6a58, roughness: 0.3, side: THREE.DoubleSide });
  const chrome = new THREE.MeshStandardMaterial({ color: 0xcccccc, metalness: 1, roughness: 0.25 });
  const base = new THREE.Mesh(new THREE.CylinderGeometry(0.085, 0.095, 0.025, 40), enamel);
  base.position.y = 0.0125;
  const neckCurve = new THREE.CubicBezierCurve3(
    new THREE.Vector3(0, 0.02, 0), new THREE.Vector3(-0.04, 0.4, 0), new THREE.Vector3(0.08, 0.56, 0), new THREE.Vector3(0.19, 0.42, 0),
  );
  lamp.add(base, new THREE.Mesh(new THREE.TubeGeometry(neckCurve, 64, 0.007, 12), chrome));
  const ribGeo = new THREE.TorusGeometry(0.007, 0.002, 6, 14);
  for (let i = 1; i < 70; i++) {
    const rib = new THREE.Mesh(ribGeo, chrome);
    rib.position.copy(neckCurve.getPointAt(i / 70));
    rib.lookAt(rib.position.clone().add(neckCurve.getTangentAt(i / 70)));
    lamp.add(rib);
  }
  const head = new THREE.Group();
  head.position.copy(neckCurve.getPoint(1));
  head.quaternion.setFromUnitVectors(new THREE.Vector3(0, -1, 0), neckCurve.getTangent(1));
  const profile = [[0, 0.005], [0.02, 0], [0.026, -0.03], [0.045, -0.06], [0.055, -0.1], [0.078, -0.13]];
  const shade = new THREE.Mesh(new THREE.LatheGeometry(profile.map(([x, y]) => new THREE.Vector2(x, y)), 40), enamel);
  const bulb = new THREE.Mesh(new THREE.SphereGeometry(0.026, 20, 14), new THREE.MeshStandardMaterial({ emissive: 0xffeecc, emissiveIntensity: 2 }));
  bulb.position.y = -0.08;
  head.add(shade, bulb);
  lamp.add(head);
  return lamp;
}

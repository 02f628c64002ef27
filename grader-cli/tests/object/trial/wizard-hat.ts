import * as THREE from "three";

export default function (): THREE.Group {
  const hat = new THREE.Group();
  const felt = new THREE.MeshStandardMaterial({ color: 0x18246e, roughness: 0.9, side: THREE.DoubleSide });
  const silver = new THREE.MeshStandardMaterial({ color: 0xd4d8e0, metalness: 0.9, roughness: 0.3 });

  const brimGeo = new THREE.RingGeometry(0.28, 0.8, 64, 6).rotateX(-Math.PI / 2);
  const bp = brimGeo.attributes.position;
  for (let i = 0; i < bp.count; i++) {
    const t = (Math.hypot(bp.getX(i), bp.getZ(i)) - 0.28) / 0.52;
    bp.setY(i, 0.1 - t * t * (0.05 + 0.05 * Math.sin(3 * Math.atan2(bp.getZ(i), bp.getX(i)))));
  }
  brimGeo.computeVertexNormals();
  hat.add(new THREE.Mesh(brimGeo, felt));

  const coneGeo = new THREE.ConeGeometry(0.34, 1.3, 32, 30, true).translate(0, 0.65, 0);
  const cp = coneGeo.attributes.position;
  for (let i = 0; i < cp.count; i++) {
    const over = Math.max(0, cp.getY(i) - 0.75), a = over / 0.3, r = 0.3 - cp.getX(i);
    if (over > 0) cp.setXY(i, 0.3 - r * Math.cos(a), 0.75 + r * Math.sin(a));
  }
  coneGeo.computeVertexNormals();
  hat.add(new THREE.Mesh(coneGeo.translate(0, 0.09, 0), felt));

  const band = new THREE.Mesh(new THREE.CylinderGeometry(0.318, 0.345, 0.1, 32, 1, true), new THREE.MeshStandardMaterial({ color: 0x0c0e20, side: THREE.DoubleSide }));
  band.position.y = 0.15;
  const buckle = new THREE.Mesh(new THREE.TorusGeometry(0.07, 0.014, 6, 4).rotateZ(Math.PI / 4), silver);
  buckle.position.set(0, 0.155, 0.335);
  buckle.rotation.x = -0.25;
  hat.add(band, buckle);

  const star = new THREE.Shape(Array.from({ length: 10 }, (_, i) => new THREE.Vector2(Math.sin(i * 0.628), Math.cos(i * 0.628)).multiplyScalar(i % 2 ? 0.022 : 0.055)));
  const moon = new THREE.Shape().absarc(0, 0, 0.06, 0.9, -0.9, false).absarc(0.03, 0, 0.047, -1.4, 1.4, true);
  for (let i = 0; i < 9; i++) {
    const y = 0.24 + (i % 3) * 0.18, a = i * 0.75, r = 0.34 * (1 - y / 1.3) - 0.004;
    const m = new THREE.Mesh(new THREE.ExtrudeGeometry(i % 4 ? star : moon, { depth: 0.012, bevelEnabled: false }), silver);
    m.position.set(r * Math.sin(a), y + 0.09, r * Math.cos(a));
    m.rotation.set(-0.256, a, 0, "YXZ");
    hat.add(m);
  }
  return hat;
}

import * as THREE from "three";

function taperedTube(points: THREE.Vector3[], r0: number, r1: number): THREE.BufferGeometry {
  const curve = new THREE.CatmullRomCurve3(points);
  const geo = new THREE.TubeGeometry(curve, 40, 1, 12);
  const pos = geo.attributes.position;
  for (let i = 0; i < pos.count; i++) {
    const t = Math.floor(i / 13) / 40;
    const c = curve.getPointAt(t);
    const v = new THREE.Vector3().fromBufferAttribute(pos, i).sub(c).multiplyScalar(r0 + (r1 - r0) * t).add(c);
    pos.setXYZ(i, v.x, v.y, v.z);
  }
  geo.computeVertexNormals();
  return geo;
}

export default function (): THREE.Group {
  const g = new THREE.Group();
  const skin = new THREE.MeshStandardMaterial({ color: 0x7d4bb5, roughness: 0.55 });
  const dark = new THREE.MeshStandardMaterial({ color: 0x08080c, roughness: 0.1 });
  const bone = new THREE.MeshStandardMaterial({ color: 0xd9c9a8 });
  const blob = (m: THREE.Material, p: number[], s: number[]) => {
    const mesh = new THREE.Mesh(new THREE.SphereGeometry(1, 32, 24), m);
    mesh.position.fromArray(p);
    mesh.scale.fromArray(s);
    g.add(mesh);
    return mesh;
  };
  const pedestal = new THREE.Mesh(new THREE.CylinderGeometry(0.35, 0.45, 0.2, 32), new THREE.MeshStandardMaterial({ color: 0x333338 }));
  pedestal.position.y = 0.1;
  g.add(pedestal);
  blob(skin, [0, 0.48, 0], [0.7, 0.33, 0.36]); // shoulders
  blob(skin, [0, 0.85, 0], [0.17, 0.35, 0.17]); // neck
  blob(skin, [0, 1.45, -0.03], [0.42, 0.42, 0.46]); // cranium
  blob(skin, [0, 1.2, 0.1], [0.27, 0.34, 0.29]); // jaw
  for (const s of [-1, 1]) {
    const eye = blob(dark, [s * 0.17, 1.36, 0.34], [0.13, 0.07, 0.07]);
    eye.rotation.z = s * 0.45;
    const path = [[0.22, 1.7, -0.1], [0.33, 2.0, -0.2], [0.42, 2.25, 0], [0.45, 2.22, 0.32], [0.42, 1.98, 0.45]];
    const horn = new THREE.Mesh(taperedTube(path.map(([x, y, z]) => new THREE.Vector3(s * x, y, z)), 0.11, 0.004), bone);
    g.add(horn);
  }
  return g;
}

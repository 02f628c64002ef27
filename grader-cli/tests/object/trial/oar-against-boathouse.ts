import * as THREE from "three";

export default function (): THREE.Group {
  const out = new THREE.Group();
  const add = (p: THREE.Object3D, g: THREE.BufferGeometry, c: number, x: number, y: number, z: number) => {
    const o = new THREE.Mesh(g, new THREE.MeshStandardMaterial({ color: c, roughness: 0.85 }));
    o.position.set(x, y, z);
    p.add(o);
    return o;
  };
  /* boathouse wall planks */
  for (let i = 0; i < 12; i++) for (const s of [-1, 1]) add(out, new THREE.BoxGeometry(0.7, 0.2, 0.05), i % 2 ? 0x4f7184 : 0x567a8e, s * 0.97, 0.1 + i * 0.2, 0);
  /* door frame */
  for (const s of [-1, 1]) add(out, new THREE.BoxGeometry(0.14, 2.26, 0.14), 0xeeeae0, s * 0.55, 1.13, 0);
  add(out, new THREE.BoxGeometry(1.24, 0.14, 0.14), 0xeeeae0, 0, 2.33, 0);
  /* oar, blade up */
  const o = new THREE.Group();
  add(o, new THREE.CylinderGeometry(0.022, 0.022, 1.6, 12), 0xc8975a, 0, 0.8, 0);
  add(o, new THREE.BoxGeometry(0.15, 0.6, 0.018), 0xc8975a, 0, 1.8, 0);
  const a = 0.22;
  o.rotation.x = -a;
  o.position.set(0.55, 0.004, 0.07 + 2.1 * Math.sin(a) + 0.009);
  out.add(o);
  return out;
}

import * as THREE from "three";

export default function (): THREE.Group {
  const root = new THREE.Group();
  const ropeMat = new THREE.MeshStandardMaterial({ color: 0xc9b083, roughness: 1 });
  const redMat = new THREE.MeshStandardMaterial({ color: 0xd42a20, roughness: 0.4 });
  const put = (name: string, geo: THREE.BufferGeometry, mat: THREE.Material, x: number, y: number, z = 0) => {
    const m = new THREE.Mesh(geo, mat);
    m.name = name;
    m.position.set(x, y, z);
    root.add(m);
    return m;
  };
  put("dock_post", new THREE.CylinderGeometry(0.13, 0.14, 1.6, 20), new THREE.MeshStandardMaterial({ color: 0x6d5137 }), 0, 0.8);
  for (let i = 0; i < 3; i++) put(`rope_wrap_${i}`, new THREE.TorusGeometry(0.142, 0.014, 8, 32).rotateX(Math.PI / 2), ropeMat, 0, 1.35 + i * 0.027);
  const loop = new THREE.CatmullRomCurve3(
    [[0.13, 1.36, 0.05], [0.26, 1.18, 0.04], [0.33, 1.02, 0.025], [0.34, 0.985, 0], [0.33, 1.02, -0.025], [0.26, 1.18, -0.04], [0.13, 1.36, -0.05]].map(
      (p) => new THREE.Vector3(...p),
    ),
  );
  put("rope_loop", new THREE.TubeGeometry(loop, 48, 0.012, 8), ropeMat, 0, 0);
  put("buoy_eye", new THREE.TorusGeometry(0.035, 0.011, 10, 24), redMat, 0.34, 0.973);
  put("buoy_neck", new THREE.ConeGeometry(0.11, 0.16, 24), redMat, 0.34, 0.87);
  put("buoy_body", new THREE.SphereGeometry(0.2, 32, 24), redMat, 0.34, 0.65);
  return root;
}

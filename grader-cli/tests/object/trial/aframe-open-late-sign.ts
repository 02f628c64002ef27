import * as THREE from "three";

export default function createSign(): THREE.Group {
  const root = new THREE.Group();
  const wood = new THREE.MeshStandardMaterial({ color: 0x9a6a3a, roughness: 0.8 });
  const canvas = document.createElement("canvas");
  canvas.width = 512;
  canvas.height = 768;
  const ctx = canvas.getContext("2d")!;
  ctx.fillStyle = "#1b1d1c";
  ctx.fillRect(0, 0, 512, 768);
  ctx.fillStyle = "rgba(255,255,255,0.95)";
  ctx.font = "italic 150px cursive";
  ctx.textAlign = "center";
  ctx.fillText("Open", 256, 320);
  ctx.fillText("Late", 256, 500);
  const texture = new THREE.CanvasTexture(canvas);
  texture.colorSpace = THREE.SRGBColorSpace;

  const add = (parent: THREE.Object3D, w: number, h: number, d: number, x: number, y: number, z: number, m: THREE.Material) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(w, h, d), m);
    mesh.position.set(x, y, z);
    parent.add(mesh);
    return mesh;
  };
  const tilt = 0.22;
  for (const side of [0, 1]) {
    const pivot = new THREE.Group();
    pivot.position.y = Math.cos(tilt) + 0.004;
    pivot.rotation.set(-tilt, side * Math.PI, 0, "YXZ");
    root.add(pivot);
    // Wooden frame
    for (const s of [-1, 1]) add(pivot, 0.05, 1, 0.03, s * 0.28, -0.5, 0.015, wood);
    for (const y of [-0.03, -0.82]) add(pivot, 0.51, 0.06, 0.03, 0, y, 0.015, wood);
    // Chalkboard
    add(pivot, 0.52, 0.74, 0.01, 0, -0.425, 0.012, new THREE.MeshStandardMaterial({ color: 0x1b1d1c }));
    const face = new THREE.Mesh(new THREE.PlaneGeometry(0.51, 0.73), new THREE.MeshStandardMaterial({ map: texture }));
    face.position.set(0, -0.425, 0.018);
    pivot.add(face);
    if (side === 0) {
      // Chalk ledge with a lip
      add(pivot, 0.5, 0.015, 0.06, 0, -0.8, 0.06, wood);
      add(pivot, 0.5, 0.02, 0.008, 0, -0.783, 0.086, wood);
      const chalk = new THREE.Mesh(new THREE.CylinderGeometry(0.008, 0.008, 0.09, 12), new THREE.MeshStandardMaterial({ color: 0xffffff }));
      chalk.rotation.z = Math.PI / 2;
      chalk.position.set(0.1, -0.7845, 0.06);
      pivot.add(chalk);
    }
  }
  return root;
}

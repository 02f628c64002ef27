import * as THREE from "three";

export default function build(): THREE.Group {
  const scene = new THREE.Group();
  const barkMat = new THREE.MeshStandardMaterial({ color: 0x5a3d26 });
  const endMat = new THREE.MeshStandardMaterial({ color: 0xd9b480 });
  const pile = new THREE.Group();
  const r = 0.08;
  for (let row = 0; row < 5; row++) {
    const n = 7 - (row % 2);
    for (let i = 0; i < n; i++) {
      const log = new THREE.Mesh(new THREE.CylinderGeometry(r, r, 0.5, 12), [barkMat, endMat, endMat]);
      log.rotation.x = Math.PI / 2;
      log.position.set((i - (n - 1) / 2) * r * 1.98, r + row * r * 1.7, 0);
      pile.add(log);
    }
  }
  scene.add(pile);

  const axe = new THREE.Group();
  const handle = new THREE.Mesh(new THREE.CylinderGeometry(0.018, 0.02, 0.9, 12), new THREE.MeshStandardMaterial({ color: 0xc79a5b }));
  handle.position.y = 0.455;
  const outline = new THREE.Shape();
  outline.moveTo(-0.05, 0.02).lineTo(0.04, 0.02).lineTo(0.15, 0).quadraticCurveTo(0.18, 0.07, 0.15, 0.13).lineTo(0.04, 0.09).lineTo(-0.05, 0.09);
  const head = new THREE.Mesh(
    new THREE.ExtrudeGeometry(outline, { depth: 0.044, bevelEnabled: false }).translate(0, 0, -0.022),
    new THREE.MeshStandardMaterial({ color: 0x777c82, metalness: 0.9, roughness: 0.35 }),
  );
  axe.add(handle, head);
  const lean = 0.33;
  axe.rotation.x = -lean;
  axe.position.set(0, 0.007, 0.25 + 0.7 * Math.tan(lean) + 0.019);
  scene.add(axe);
  return scene;
}

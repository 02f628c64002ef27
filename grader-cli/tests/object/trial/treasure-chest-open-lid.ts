import * as THREE from "three";

export default function createTreasureChest(): THREE.Group {
  const chest = new THREE.Group();
  const wood = new THREE.MeshStandardMaterial({ color: 0x5e3b1e, side: THREE.DoubleSide });
  const iron = new THREE.MeshStandardMaterial({ color: 0x34363a, metalness: 0.8 });
  const gold = new THREE.MeshStandardMaterial({ color: 0xf0be32, metalness: 1, roughness: 0.3 });
  const W = 1, D = 0.6, H = 0.45, T = 0.04;
  const addBox = (p: THREE.Object3D, m: THREE.Material, w: number, h: number, d: number, x: number, y: number, z: number) => {
    const b = new THREE.Mesh(new THREE.BoxGeometry(w, h, d), m);
    b.position.set(x, y, z);
    p.add(b);
    return b;
  };

  // Hollow base
  addBox(chest, wood, W, T, D, 0, T / 2, 0);
  for (const s of [-1, 1]) {
    addBox(chest, wood, W, H, T, 0, H / 2, (s * (D - T)) / 2);
    addBox(chest, wood, T, H, D, (s * (W - T)) / 2, H / 2, 0);
    for (const t of [-1, 1]) addBox(chest, iron, 0.07, H, 0.012, t * 0.32, H / 2, s * (D / 2 + 0.006));
  }

  // Treasure
  addBox(chest, gold, W - 2 * T, 0.28, D - 2 * T, 0, 0.18, 0);
  for (let i = 0; i < 40; i++) {
    const coin = new THREE.Mesh(new THREE.CylinderGeometry(0.03, 0.03, 0.008, 12), gold);
    coin.position.set(Math.sin(i * 12.9) * 0.4, 0.326, Math.cos(i * 7.3) * 0.2);
    coin.rotation.set(Math.sin(i) * 0.4, 0, Math.cos(i * 3) * 0.4);
    chest.add(coin);
  }

  // Lid, hinged at the back
  const lidPivot = new THREE.Group();
  lidPivot.position.set(0, H, -D / 2);
  const angle = 0.9;
  lidPivot.rotation.x = -angle;
  lidPivot.add(new THREE.Mesh(new THREE.CylinderGeometry(D / 2, D / 2, W, 20, 1, false, 0, Math.PI).rotateZ(Math.PI / 2).translate(0, 0, D / 2), wood));
  chest.add(lidPivot);

  // Prop stick
  const reach = 0.5 * Math.sin(angle);
  addBox(chest, wood, 0.025, reach + 0.02, 0.025, W / 2 - T / 2 + 0.01, H + reach / 2, -D / 2 + 0.5 * Math.cos(angle));
  return chest;
}

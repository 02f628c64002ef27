import * as THREE from "three";

const GLYPHS: Record<string, string[]> = {
  H: ["101", "101", "111", "101", "101"], E: ["111", "100", "110", "100", "111"],
  L: ["100", "100", "100", "100", "111"], O: ["111", "101", "101", "101", "111"],
};

export default function (): THREE.Group {
  const stand = new THREE.Group();
  const cache = new Map<number, THREE.Material>();
  function box(name: string, w: number, h: number, d: number, x: number, y: number, z: number, color: number) {
    if (!cache.has(color)) cache.set(color, new THREE.MeshStandardMaterial({ color }));
    const m = new THREE.Mesh(new THREE.BoxGeometry(w, h, d), cache.get(color));
    m.name = name;
    m.position.set(x, y, z);
    stand.add(m);
    return m;
  }
  box("BackWall", 2.2, 2.9, 0.08, 0, 1.45, -0.6, 0xf3e6c0);
  box("Door", 0.65, 1.7, 0.04, 0.65, 0.85, -0.55, 0x4d9a6a);
  box("CounterFront", 1.3, 0.9, 0.5, -0.42, 0.45, 0.3, 0xf6d53c);
  box("CounterTop", 1.4, 0.05, 0.6, -0.42, 0.925, 0.3, 0xb8864e);
  for (const x of [-1.05, 1.05]) box("Post", 0.07, 1.85, 0.07, x, 0.925, 0.5, 0xffffff);
  for (let i = 0; i < 10; i++) box("AwningStripe", 0.23, 0.03, 1.35, -1.035 + i * 0.23, 1.98, 0.06, i % 2 ? 0xffffff : 0xf6d53c).rotation.x = 0.28;
  box("SignBoard", 1.8, 0.55, 0.06, 0, 2.55, -0.53, 0x2f7fb8);
  [..."HELLO"].forEach((ch, i) =>
    GLYPHS[ch].forEach((row, y) =>
      [...row].forEach((on, x) => on === "1" && box(`Letter_${ch}`, 0.075, 0.075, 0.06, -0.675 + (i * 4 + x) * 0.075, 2.7 - y * 0.075, -0.47, 0xffffff)),
    ),
  );
  return stand;
}

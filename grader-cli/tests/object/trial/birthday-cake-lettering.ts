import * as THREE from "three";

const FONT: Record<string, number[][][]> = {
  H: [[[0, 0], [0, 1]], [[0.6, 0], [0.6, 1]], [[0, 0.5], [0.6, 0.5]]],
  A: [[[0, 0], [0.3, 1]], [[0.3, 1], [0.6, 0]], [[0.12, 0.35], [0.48, 0.35]]],
  P: [[[0, 0], [0, 1]], [[0, 1], [0.45, 0.96], [0.6, 0.73], [0.45, 0.5], [0, 0.46]]],
  Y: [[[0, 1], [0.3, 0.5]], [[0.6, 1], [0.3, 0.5]], [[0.3, 0.5], [0.3, 0]]],
  B: [[[0, 0], [0, 1]], [[0, 1], [0.4, 0.97], [0.52, 0.76], [0.38, 0.56], [0, 0.53]], [[0, 0.53], [0.45, 0.48], [0.6, 0.26], [0.45, 0.04], [0, 0]]],
  D: [[[0, 0], [0, 1]], [[0, 1], [0.42, 0.9], [0.62, 0.5], [0.42, 0.1], [0, 0]]],
};

export default function createCake(): THREE.Group {
  const group = new THREE.Group();
  const std = (color: number) => new THREE.MeshStandardMaterial({ color, roughness: 0.6 });
  const frosting = std(0xfffaf4), pink = std(0xff5fa2);
  for (let i = 0; i < 3; i++) {
    const layer = new THREE.Mesh(new THREE.CylinderGeometry(1, 1, 0.3, 48), frosting);
    layer.position.y = 0.15 + i * 0.3;
    group.add(layer);
    const piping = new THREE.Mesh(new THREE.TorusGeometry(1, 0.035, 8, 48).rotateX(Math.PI / 2), frosting);
    piping.position.y = 0.3 + i * 0.3;
    group.add(piping);
  }
  const top = 0.9;
  function pipeWord(word: string, z: number) {
    const size = 0.27, step = size * 0.92;
    [...word].forEach((ch, i) => {
      for (const stroke of FONT[ch]) {
        const pts = stroke.map(([u, v]) => new THREE.Vector3((i - word.length / 2) * step + u * size + 0.04, top + 0.012, z - v * size));
        group.add(new THREE.Mesh(new THREE.TubeGeometry(new THREE.CatmullRomCurve3(pts), 16, 0.02, 8), pink));
        for (const p of [pts[0], pts[pts.length - 1]]) {
          const cap = new THREE.Mesh(new THREE.SphereGeometry(0.02, 8, 6), pink);
          cap.position.copy(p);
          group.add(cap);
        }
      }
    });
  }
  pipeWord("HAPPY", -0.05);
  pipeWord("BDAY", 0.35);
  for (const deg of [20, 160, 225, 270, 315]) {
    const a = (deg * Math.PI) / 180;
    const candle = new THREE.Mesh(new THREE.CylinderGeometry(0.025, 0.025, 0.35, 12), std(0x6ec6ff));
    candle.position.set(0.82 * Math.cos(a), top + 0.17, 0.82 * Math.sin(a));
    const flame = new THREE.Mesh(new THREE.ConeGeometry(0.025, 0.09, 10), new THREE.MeshBasicMaterial({ color: 0xffc040 }));
    flame.position.y = 0.22;
    candle.add(flame);
    group.add(candle);
  }
  return group;
}

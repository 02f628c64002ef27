// A restaurant front with two planted faults: the awning hangs clear of the wall, and the menu lies flush with it.
import * as THREE from "three";

type Triple = [number, number, number];

const paint = (color: number) => new THREE.MeshStandardMaterial({ color, roughness: 0.8 });

function box(parent: THREE.Object3D, size: Triple, at: Triple, material: THREE.Material): THREE.Mesh {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
  mesh.position.set(...at);
  parent.add(mesh);
  return mesh;
}

function nameTexture(): THREE.Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1024, height: 160 });
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = "#16352a";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { fillStyle: "#ffe9b0", font: "bold 110px sans-serif", textAlign: "center" });
  pen.fillText("TRATTORIA", 512, 120);
  return Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
}

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const [wood, stone, red, cream] = [0x6b4226, 0xb9b2a6, 0xc0392b, 0xf6efe0].map(paint);

  const facade = box(root, [5, 3.8, 1.2], [0, 1.9, -0.6], paint(0xe8c58c));
  const cornice = box(root, [5.3, 0.18, 1.5], [0, 3.89, -0.6], stone);
  const door = box(root, [0.95, 2, 0.08], [0, 1, 0.04], wood);
  const menu = box(root, [0.3, 0.45, 0.04], [0.74, 1.3, -0.02], paint(0x2b2b2b));

  for (const x of [-1.65, 1.65]) {
    const frame = box(root, [1.25, 1.15, 0.06], [x, 1.4, 0.03], wood);
    const pane = box(root, [1.09, 0.99, 0.02], [x, 1.4, 0.07], paint(0x9cc4d4));
    const pot = new THREE.Mesh(new THREE.CylinderGeometry(0.22, 0.16, 0.36, 24), paint(0xb5603a));
    const shrub = new THREE.Mesh(new THREE.SphereGeometry(0.28, 24, 16), paint(0x4f8a4b));
    pot.position.set(x * 1.3, 0.18, 0.6);
    shrub.position.set(x * 1.3, 0.56, 0.6);
    root.add(pot, shrub);
  }

  const sign = box(root, [3.4, 0.66, 0.08], [0, 3.25, 0.04], wood);
  const map = nameTexture();
  const lit = new THREE.MeshStandardMaterial({ map, emissive: 0xffffff, emissiveMap: map, emissiveIntensity: 0.6 });
  const letters = new THREE.Mesh(new THREE.PlaneGeometry(3.2, 0.5), lit);
  letters.position.set(0, 3.25, 0.085);

  const awning = new THREE.Group();
  for (let index = 0; index < 12; index++) {
    box(awning, [0.38, 0.03, 0.9], [0.38 * (index - 5.5), 0, 0.45], index % 2 ? cream : red);
  }
  awning.position.set(0, 2.75, 0.2);
  awning.rotation.x = 0.4;
  return root.add(letters, awning);
}

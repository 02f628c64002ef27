import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  const glass = { color: 0xbfe0f0, transparent: true, opacity: 0.25 };
  add("tank", new THREE.BoxGeometry(0.6, 0.01, 0.3).translate(0, 0.005, 0), glass);
  for (const side of [-1, 1]) {
    add("tank", new THREE.BoxGeometry(0.6, 0.35, 0.01).translate(0, 0.185, 0.145 * side), glass);
    add("tank", new THREE.BoxGeometry(0.01, 0.35, 0.28).translate(0.295 * side, 0.185, 0), glass);
  }
  add("plant", new THREE.ConeGeometry(0.04, 0.28).translate(0.12, 0.15, 0), { color: 0x3f8f3a });
  add("fish", new THREE.SphereGeometry(0.04).scale(1.8, 1, 0.5).translate(0.035, 0.17, 0), { color: 0xff8c00 });
  add("fish", new THREE.ConeGeometry(0.035, 0.06).rotateZ(-Math.PI / 2).scale(1, 1, 0.3).translate(-0.055, 0.17, 0), { color: 0xff8c00 });
  return root;
}

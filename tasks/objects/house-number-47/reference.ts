import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("plinth", new THREE.BoxGeometry(0.5, 0.05, 0.2).translate(0, 0.025, 0), { color: 0x929494 });
  add("plaque", new THREE.BoxGeometry(0.4, 0.3, 0.03).translate(0, 0.2, 0), { color: 0x141414 });
  // The two ends of each stroke, on a grid of 4 by 6.
  ["3036 3602 0242", "0646 4610"].forEach((numeral, i) => {
    for (const stroke of numeral.split(" ")) {
      const [ax, ay, bx, by] = [...stroke].map((digit) => 0.028 * Number(digit));
      const bar = new THREE.BoxGeometry(Math.hypot(bx - ax, by - ay) + 0.015, 0.022, 0.01).rotateZ(Math.atan2(by - ay, bx - ax));
      add("number", bar.translate(0.16 * i - 0.135 + (ax + bx) / 2, 0.115 + (ay + by) / 2, 0.02), { color: 0xc9a043 });
    }
  });
  return root;
}

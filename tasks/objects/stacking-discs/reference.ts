import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  [0xd83030, 0xf27020, 0x3f8f3a, 0x2878d8].forEach((color, i) => {
    add("disc", new THREE.CylinderGeometry(0.1 - 0.018 * i, 0.1 - 0.018 * i, 0.03).translate(0, 0.015 + 0.03 * i, 0), { color });
  });
  add("rod", new THREE.CylinderGeometry(0.01, 0.01, 0.15).translate(0, 0.085, 0), { color: 0xdeb887 });
  add("ball", new THREE.SphereGeometry(0.025).translate(0, 0.175, 0), { color: 0xffd830 });
  return root;
}

import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  for (let i = 0; i < 6; i++) {
    add("tower", new THREE.CylinderGeometry(0.94 - 0.06 * i, 1 - 0.06 * i, 1).translate(0, i + 0.5, 0), { color: i % 2 ? 0xffffff : 0xd83030 });
  }
  add("lantern", new THREE.CylinderGeometry(0.5, 0.5, 0.9).translate(0, 6.45, 0), { color: 0xcfe8ff, transparent: true, opacity: 0.3 });
  add("lamp", new THREE.SphereGeometry(0.28).translate(0, 6.28, 0), { color: 0xfff0b0, emissive: 0xffd060 });
  add("roof", new THREE.ConeGeometry(0.65, 0.6).translate(0, 7.2, 0), { color: 0x26282a });
  return root;
}

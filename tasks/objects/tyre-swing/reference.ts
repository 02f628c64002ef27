import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("post", new THREE.BoxGeometry(0.15, 2.5, 0.15).translate(0, 1.25, 0), { color: 0x8b5a2b });
  add("arm", new THREE.BoxGeometry(1.4, 0.12, 0.12).translate(0.6, 2.38, 0), { color: 0x8b5a2b });
  add("rope", new THREE.CylinderGeometry(0.015, 0.015, 1.2).translate(1.05, 1.75, 0), { color: 0xe6cfa0 });
  add("tyre", new THREE.TorusGeometry(0.28, 0.1, 16, 40).translate(1.05, 0.8, 0), { color: 0x141414 });
  return root;
}

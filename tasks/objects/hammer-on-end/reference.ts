import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  add("head", new THREE.BoxGeometry(0.2, 0.08, 0.08).translate(0, 0.04, 0), { color: 0x6c6e70, metalness: 0.9 });
  add("handle", new THREE.CylinderGeometry(0.02, 0.017, 0.8).translate(0, 0.44, 0), { color: 0xc49a62 });
  return root;
}

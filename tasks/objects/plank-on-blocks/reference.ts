import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  for (const x of [-0.7, 0.7]) add("block", new THREE.BoxGeometry(0.25, 0.4, 0.4).translate(x, 0.2, 0), { color: 0x929494 });
  add("plank", new THREE.BoxGeometry(2, 0.04, 0.25).translate(0, 0.42, 0), { color: 0xc49a62 });
  return root;
}

import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  const turned = (profile: number[][]) => new THREE.LatheGeometry(profile.map(([r, y]) => new THREE.Vector2(r, y)), 40);
  add("cup", turned([[0, 0], [0.04, 0], [0.04, 0.08], [0.036, 0.08], [0.036, 0.006], [0, 0.006]]), { color: 0xffffff });
  add("handle", new THREE.TorusGeometry(0.024, 0.004, 10, 24, Math.PI).rotateZ(-Math.PI / 2).translate(0.038, 0.042, 0), { color: 0xffffff });
  const saucer = turned([[0, 0], [0.04, 0], [0.075, 0.012], [0.074, 0.015], [0.04, 0.004], [0, 0.004]]);
  add("saucer", saucer.translate(-0.13, 0, 0), { color: 0x2878d8 });
  return root;
}

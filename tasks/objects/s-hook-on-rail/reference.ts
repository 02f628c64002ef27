import * as THREE from "three";

export default function build(): THREE.Group {
  const root = new THREE.Group();
  const add = (name: string, geometry: THREE.BufferGeometry, look: THREE.MeshPhysicalMaterialParameters) => {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial(look));
    mesh.name = name;
    root.add(mesh);
  };

  for (const z of [-0.25, 0.25]) add("post", new THREE.BoxGeometry(0.04, 0.56, 0.04).translate(0, 0.28, z), { color: 0xa87844 });
  add("rail", new THREE.CylinderGeometry(0.012, 0.012, 0.5).rotateX(Math.PI / 2).translate(0, 0.5, 0), { color: 0xa87844 });
  const [radius, wire] = [0.05, 0.006];
  const top = 0.512 + wire - radius;
  const points: THREE.Vector3[] = [];
  for (let step = 0; step <= 24; step++) {
    const angle = (Math.PI / 18) * (3 + step);
    points.push(new THREE.Vector3(radius * Math.cos(angle), top + radius * Math.sin(angle), 0));
  }
  for (let step = 23; step >= 0; step--) points.push(new THREE.Vector3(-points[step].x, 2 * (top - radius) - points[step].y, 0));
  const look = { color: 0xaab0b6, metalness: 1, side: THREE.DoubleSide };
  add("hook", new THREE.TubeGeometry(new THREE.CatmullRomCurve3(points), 96, wire, 10), look);
  return root;
}

import * as THREE from "three";

export default function (): THREE.Group {
  const group = new THREE.Group();
  const tinMat = new THREE.MeshStandardMaterial({ color: 0xbfc4c9, metalness: 0.9, roughness: 0.3, side: THREE.DoubleSide });
  const paintMat = new THREE.MeshStandardMaterial({ color: 0x2b7bd6, roughness: 0.15 });
  const place = <T extends THREE.Object3D>(parent: THREE.Object3D, o: T, x: number, y: number): T => {
    o.position.set(x, y, 0);
    parent.add(o);
    return o;
  };

  // === Paint can ===
  place(group, new THREE.Mesh(new THREE.CylinderGeometry(0.085, 0.085, 0.19, 48, 1, true), tinMat), 0, 0.095);
  place(group, new THREE.Mesh(new THREE.CylinderGeometry(0.085, 0.085, 0.004, 48), tinMat), 0, 0.002);
  const rim = place(group, new THREE.Mesh(new THREE.TorusGeometry(0.083, 0.004, 10, 48), tinMat), 0, 0.19);
  rim.rotation.x = Math.PI / 2;
  // paint surface
  place(group, new THREE.Mesh(new THREE.CircleGeometry(0.0845, 48).rotateX(-Math.PI / 2), paintMat), 0, 0.155);

  // === Brush ===
  const brush = place(group, new THREE.Group(), 0, 0.194 + 0.007);
  place(brush, new THREE.Mesh(new THREE.BoxGeometry(0.17, 0.014, 0.022), new THREE.MeshStandardMaterial({ color: 0xc08a4a })), 0.065, 0);
  place(brush, new THREE.Mesh(new THREE.BoxGeometry(0.04, 0.016, 0.052), tinMat), -0.04, 0);
  place(brush, new THREE.Mesh(new THREE.BoxGeometry(0.04, 0.014, 0.05), new THREE.MeshStandardMaterial({ color: 0xd8c08a })), -0.08, 0);
  place(brush, new THREE.Mesh(new THREE.BoxGeometry(0.018, 0.014, 0.05), paintMat), -0.109, 0);
  brush.rotation.y = 0.5;
  return group;
}

import * as THREE from "three";

export default function (): THREE.Group {
  const root = new THREE.Group();
  const steel = new THREE.MeshStandardMaterial({ color: 0xc9ced4, metalness: 0.95, roughness: 0.3 });

  const shield = new THREE.Group();
  shield.name = "Shield";
  shield.add(new THREE.Mesh(new THREE.CylinderGeometry(0.4, 0.4, 0.03, 48).rotateX(Math.PI / 2), new THREE.MeshStandardMaterial({ color: 0x27478a })));
  shield.add(new THREE.Mesh(new THREE.TorusGeometry(0.4, 0.02, 10, 48), steel));
  shield.add(new THREE.Mesh(new THREE.SphereGeometry(0.08, 20, 12).scale(1, 1, 0.7), steel));
  shield.position.y = 0.42;

  const sword = new THREE.Group();
  sword.name = "Longsword";
  const outline = new THREE.Shape().moveTo(0, 0).lineTo(0.022, 0.09).lineTo(0.028, 0.9).lineTo(-0.028, 0.9).lineTo(-0.022, 0.09);
  sword.add(new THREE.Mesh(new THREE.ExtrudeGeometry(outline, { depth: 0.006, bevelEnabled: false }).translate(0, 0, -0.003), steel));
  sword.add(new THREE.Mesh(new THREE.BoxGeometry(0.24, 0.022, 0.022).translate(0, 0.91, 0), steel));
  sword.add(new THREE.Mesh(new THREE.CylinderGeometry(0.015, 0.016, 0.2, 12).translate(0, 1.02, 0), new THREE.MeshStandardMaterial({ color: 0x3a2415 })));
  sword.add(new THREE.Mesh(new THREE.SphereGeometry(0.027, 16, 12).translate(0, 1.135, 0), steel));
  sword.position.set(0.1, 0, 0.25);
  sword.rotation.x = -0.36;

  root.add(shield, sword);
  return root;
}

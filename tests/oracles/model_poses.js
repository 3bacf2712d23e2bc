// Prints, as one JSON line a model, where three.js puts each node and the box around its posed meshes.
// Usage: node model_poses.js MODEL...
import { readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// Shares of a clip's length, chosen to fall between keys.
const MOMENTS = [0, 0.137, 0.49, 0.861, 1];

const bytes = (path) => new Uint8Array(readFileSync(path)).buffer;
globalThis.window = globalThis.self = globalThis;
console.warn = () => {};
THREE.TextureLoader.prototype.load = () => new THREE.Texture();
THREE.FileLoader.prototype.load = (url, done) =>
  done(url.startsWith("data:") ? new Uint8Array(Buffer.from(url.split(",")[1], "base64")).buffer : bytes(decodeURI(url)));

async function gltf(path) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.register(() => ({ name: "no_textures", loadTexture: async () => new THREE.Texture() }));
  const { scene, animations, parser } = await loader.parseAsync(bytes(path), join(dirname(path), "/"));
  // Quantised rotations are not quite of unit length, which three.js would let scale the joint.
  for (const { name, values, times } of animations.flatMap((clip) => clip.tracks)) {
    if (!name.endsWith(".quaternion") || values.length !== times.length * 4) continue;
    times.forEach((_, key) => new THREE.Quaternion().fromArray(values, key * 4).normalize().toArray(values, key * 4));
  }
  const nodes = await parser.getDependencies("node");
  const joints = new Set((parser.json.skins ?? []).flatMap((skin) => skin.joints));
  const named = new Map();
  parser.json.nodes.forEach((node, index) => {
    const name = node.name || `node_${index}`;
    if (!named.has(name) || (joints.has(index) && !joints.has(named.get(name)))) named.set(name, index);
  });
  return { root: scene, animations, nodes: [...named].map(([name, index]) => [name, nodes[index]]) };
}

function fbx(path) {
  const group = new FBXLoader().parse(bytes(path), "");
  const root = new THREE.Group().add(group);
  root.scale.setScalar(group.userData.unitScaleFactor / 100);
  const nodes = [];
  group.traverse((node) => node.isBone && nodes.push([node.userData.originalName, node]));
  return { root, animations: group.animations, nodes };
}

function bvh(path) {
  const text = readFileSync(path, "utf8");
  const { skeleton, clip } = new BVHLoader().parse(text);
  // three.js adds a position channel to the joint's offset, where Blender and MotionBuilder replace the offset.
  for (const [, name] of text.matchAll(/(?:ROOT|JOINT) (\S+)[^}]*?CHANNELS (?=\d)/g)) {
    const header = text.slice(text.search(new RegExp(`(ROOT|JOINT) ${name}\\s`)));
    if (!/position/.test(header.match(/CHANNELS.*/)[0])) continue;
    const offset = skeleton.getBoneByName(name).position.toArray();
    const { values } = clip.tracks.find((track) => track.name === `${name}.position`);
    values.forEach((value, index) => (values[index] = value - offset[index % 3]));
  }
  const bones = skeleton.bones.filter((bone) => bone.name !== "ENDSITE");
  const nodes = bones.map((bone) => [bone.name, bone]);
  // Track names are parsed at dots, which joint names may hold.
  for (const track of clip.tracks) {
    track.name = track.name.replace(/.*(?=\.)/, (name) => skeleton.getBoneByName(name).uuid);
  }
  return { root: new THREE.Group().add(bones[0]), animations: [clip], nodes };
}

function sample({ root, nodes }, clip, time) {
  root.updateMatrixWorld(true);
  const box = new THREE.Box3().setFromObject(root, true);
  const place = (node) => node.getWorldPosition(new THREE.Vector3()).toArray();
  const bounds = box.isEmpty() ? null : [box.min.toArray(), box.max.toArray()];
  return { clip, time, bounds, nodes: Object.fromEntries(nodes.map(([name, node]) => [name, place(node)])) };
}

for (const path of process.argv.slice(2)) {
  const model = await ({ ".fbx": fbx, ".bvh": bvh }[extname(path)] ?? gltf)(path);
  const samples = [sample(model, null, 0)];
  model.animations.forEach((clip, index) => {
    const mixer = new THREE.AnimationMixer(model.root);
    for (const share of MOMENTS) {
      const action = mixer.clipAction(clip).setLoop(THREE.LoopOnce).reset().play();
      action.clampWhenFinished = true;
      const time = Math.fround(clip.duration * share);
      mixer.setTime(time);
      samples.push(sample(model, { index, name: clip.name }, time));
    }
    mixer.stopAllAction();
  });
  console.log(JSON.stringify(samples));
}

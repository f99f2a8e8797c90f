// The libraries that a game would otherwise use for a crowd and for triggers, set up as their own docs advise.
import RAPIER from '@dimforge/rapier2d-simd-compat';
import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly } from 'navcat';
import * as navcat from 'navcat/blocks';
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';

/** Avoidance is the library's default: flags 7 are anticipated turns, obstacle avoidance and separation. */
export const STEERING = {
  'avoidance on': { updateFlags: 7, separationWeight: 1 },
  'separation only': { updateFlags: 4, separationWeight: 2 },
};

/** The side of a navigation mesh's voxels, in cells. */
const VOXEL = 0.25;

/** Two triangles for each open cell. */
function floorOf(grid) {
  const [positions, indices] = [[], []];
  for (let z = 0; z < grid.height; z++) {
    for (let x = 0; x < grid.width; x++) {
      if (grid.getCost(x, z) < 0) continue;
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
      positions.push(x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z);
    }
  }
  return { positions, indices };
}

/** A crowd on a navigation mesh of the grid's open cells. Each of `units` has a start and a goal. */
export async function recastCrowd(grid, units, { radius, speed, tickRate }, steering) {
  await init();
  const { positions, indices } = floorOf(grid);
  const { success, navMesh } = generateSoloNavMesh(positions, indices, {
    cs: VOXEL,
    walkableRadius: Math.ceil(radius / VOXEL),
  });
  if (!success) throw new Error('Recast could not build its mesh.');
  const crowd = new Crowd(navMesh, { maxAgents: units.length, maxAgentRadius: radius });
  const settings = { radius, maxSpeed: speed, ...steering };
  const agents = units.map(({ start, goal }) => {
    const agent = crowd.addAgent({ x: start.x, y: 0, z: start.y }, settings);
    agent.requestMoveTarget({ x: goal.x, y: 0, z: goal.y });
    return agent;
  });
  return {
    step: () => crowd.update(1 / tickRate),
    positions: () => agents.map((agent) => agent.position()).flatMap(({ x, z }) => [x, z]),
    dispose: () => [crowd, navMesh].forEach((object) => object.destroy()),
  };
}

/** The same in navcat, which has no defaults. The mesh's options are its README's, and the agents' its crowd example's. */
export function navcatCrowd(grid, units, { radius, speed, tickRate }) {
  const { navMesh } = navcat.generateSoloNavMesh(floorOf(grid), {
    cellSize: VOXEL,
    cellHeight: VOXEL,
    walkableRadiusWorld: radius,
    walkableRadiusVoxels: Math.ceil(radius / VOXEL),
    walkableClimbWorld: 2 * VOXEL,
    walkableClimbVoxels: 2,
    walkableHeightWorld: 8 * VOXEL,
    walkableHeightVoxels: 8,
    walkableSlopeAngleDegrees: 45,
    borderSize: 0,
    minRegionArea: 8,
    mergeRegionArea: 20,
    maxSimplificationError: 1.3,
    maxEdgeLength: 12,
    maxVerticesPerPoly: 5,
    detailSampleDistance: 6 * VOXEL,
    detailSampleMaxError: VOXEL,
  });
  const { addAgent, create, CrowdUpdateFlags: flags, requestMoveTarget, update } = navcat.crowd;
  const crowd = create(radius);
  const settings = {
    radius,
    height: 1,
    maxSpeed: speed,
    maxAcceleration: 15,
    collisionQueryRange: 2,
    separationWeight: 0.5,
    updateFlags: flags.ANTICIPATE_TURNS | flags.OBSTACLE_AVOIDANCE | flags.SEPARATION,
    queryFilter: DEFAULT_QUERY_FILTER,
  };
  const onMesh = ({ x, y }) =>
    findNearestPoly(createFindNearestPolyResult(), navMesh, [x, 0, y], [1, 1, 1], DEFAULT_QUERY_FILTER);
  const agents = units.map(({ start, goal }) => {
    const id = addAgent(crowd, navMesh, onMesh(start).position, settings);
    const { success, nodeRef, position } = onMesh(goal);
    if (!success || !requestMoveTarget(crowd, id, nodeRef, position))
      throw new Error('navcat refused a goal.');
    return crowd.agents[id];
  });
  return {
    step: () => update(crowd, navMesh, 1 / tickRate),
    positions: () => agents.flatMap(({ position: [x, , z] }) => [x, z]),
  };
}

/** Fixed sensors among bodies that the game moves. `step(xy, report)` reports (sensor, body, whether it entered). */
export async function rapierSensors(sensorXy, bodyXy, { range, radius }) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0 });
  const queue = new RAPIER.EventQueue(true);
  const [sensorOf, bodyOf] = [new Map(), new Map()];
  // Each kind meets only the other, so Rapier tests no pair that it need not.
  const [SENSORS, BODIES] = [0x0001_0002, 0x0002_0001];
  for (let i = 0; i < sensorXy.length / 2; i++) {
    const sensor = RAPIER.ColliderDesc.ball(range)
      .setTranslation(sensorXy[2 * i], sensorXy[2 * i + 1])
      .setSensor(true)
      .setCollisionGroups(SENSORS)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS)
      .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.KINEMATIC_FIXED);
    sensorOf.set(world.createCollider(sensor).handle, i);
  }
  const bodies = Array.from({ length: bodyXy.length / 2 }, (_, i) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(bodyXy[2 * i], bodyXy[2 * i + 1]),
    );
    bodyOf.set(
      world.createCollider(RAPIER.ColliderDesc.ball(radius).setCollisionGroups(BODIES), body).handle,
      i,
    );
    return body;
  });
  const place = { x: 0, y: 0 };
  return {
    step(xy, report) {
      for (let i = 0; i < bodies.length; i++) {
        place.x = xy[2 * i];
        place.y = xy[2 * i + 1];
        bodies[i].setNextKinematicTranslation(place);
      }
      world.step(queue);
      queue.drainCollisionEvents((a, b, entered) =>
        report(sensorOf.get(a) ?? sensorOf.get(b), bodyOf.get(a) ?? bodyOf.get(b), entered),
      );
    },
    dispose: () => [queue, world].forEach((object) => object.free()),
  };
}

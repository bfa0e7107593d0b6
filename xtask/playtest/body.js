// What a tick does to a player. Neither the server nor the physics engine deals damage, so it is
// reckoned here from the positions that the engine gives.

const HURTS_INSIDE = new Set([
  'lava', 'flowing_lava', 'fire', 'soul_fire', 'cactus', 'campfire', 'soul_campfire',
  'sweet_berry_bush', 'wither_rose', 'powder_snow', 'cobweb', 'web', 'lava_cauldron',
  'nether_portal', 'portal', 'end_portal', 'end_gateway'
])
const HURTS_UNDERFOOT = new Set(['magma_block', 'magma', 'pointed_dripstone'])
const WATER = new Set(['water', 'flowing_water', 'kelp', 'kelp_plant', 'seagrass', 'tall_seagrass'])

const HALF_WIDTH = 0.3 - 0.001
const HEIGHT = 1.8 - 0.001
const EYES = 1.62
const BREATH_TICKS = 300

export function newBody (y) {
  return { y, fallen: 0, breathless: 0 }
}

// Updates the body, and returns what has hurt it, if anything has.
export function harm (land, body, { pos, onGround, isInWater }) {
  const fallen = body.fallen
  body.fallen = onGround || isInWater ? 0 : fallen + Math.max(body.y - pos.y, 0)
  body.y = pos.y
  if (fallen > 3 && (onGround || fallen > 30)) return `a fall of ${fallen.toFixed(1)} blocks`

  const eyes = land.state(pos.x, pos.y + EYES, pos.z)
  body.breathless = WATER.has(eyes.name) ? body.breathless + 1 : 0
  if (body.breathless > BREATH_TICKS) return 'drowning'
  if (isFull(eyes)) return `suffocating in ${eyes.name}`

  for (const x of [pos.x - HALF_WIDTH, pos.x + HALF_WIDTH]) {
    for (const z of [pos.z - HALF_WIDTH, pos.z + HALF_WIDTH]) {
      for (const y of [pos.y + 0.001, pos.y + 0.9, pos.y + HEIGHT]) {
        const { name } = land.state(x, y, z)
        if (HURTS_INSIDE.has(name)) return name
      }
      const { name } = land.state(x, pos.y - 0.2, z)
      if (onGround && HURTS_UNDERFOOT.has(name)) return name
    }
  }
}

export function isFull ({ shapes }) {
  return shapes.length === 1 && shapes[0].every((side, at) => side === (at < 3 ? 0 : 1))
}

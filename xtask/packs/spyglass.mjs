// Parses every function under a folder with Spyglass, and exits with 1 if it finds a fault.
//
//     node spyglass.mjs RELEASE COMMAND_TREE FOLDER
//
// Spyglass would download the game's command tree. Given the file, it needs no network.

import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import * as core from '@spyglassmc/core'
import { mcf } from '@spyglassmc/java-edition'
import { TextDocument } from 'vscode-languageserver-textdocument'

const [release, tree, folder] = process.argv.slice(2)
const project = {
  config: core.VanillaConfig,
  ctx: { loadedVersion: release },
  logger: console,
  meta: new core.MetaRegistry(),
  profilers: core.ProfilerFactory.noop(),
  roots: [],
}
mcf.initialize(project, JSON.parse(readFileSync(tree, 'utf8')), release)
const parse = project.meta.getParserForLanguageId('mcfunction')

const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.mcfunction'))
let faults = 0
for (const name of files) {
  const text = readFileSync(join(folder, name), 'utf8')
  const doc = TextDocument.create(`file:///${name}`, 'mcfunction', 0, text)
  const context = core.ParserContext.create(project, { doc })
  parse(new core.Source(text), context)
  for (const { range, message } of context.err.errors) {
    console.log(`${name}:${doc.positionAt(range.start).line + 1}: ${message}`)
    faults += 1
  }
}
console.log(`Spyglass: ${faults} faults in ${files.length} functions for ${release}`)
process.exit(faults > 0 || files.length === 0 ? 1 : 0)

<?xml version='1.0' encoding='utf-8'?>
<screensaver name="lifesaver" _label="Lifesaver">
  <command arg="--root" />
  <hgroup>
    <vgroup>
      <select id="preset">
        <option id="preset-ini" _label="Preset: as in Lifesaver Settings" />
        <option arg-set="--preset anneal" id="preset-0" _label="Preset: Anneal" />
        <option arg-set="--preset brians-brain" id="preset-1" _label="Preset: Brian's Brain" />
        <option arg-set="--preset calm" id="preset-2" _label="Preset: Calm" />
        <option arg-set="--preset cinema" id="preset-3" _label="Preset: Cinema" />
        <option arg-set="--preset classic" id="preset-4" _label="Preset: Classic" />
        <option arg-set="--preset coral" id="preset-5" _label="Preset: Coral" />
        <option arg-set="--preset day-and-night" id="preset-6" _label="Preset: Day &amp; Night" />
        <option arg-set="--preset default" id="preset-7" _label="Preset: Living color" />
        <option arg-set="--preset ecosystems" id="preset-8" _label="Preset: Ecosystems" />
        <option arg-set="--preset embers" id="preset-9" _label="Preset: Embers" />
        <option arg-set="--preset gallery" id="preset-10" _label="Preset: Gallery" />
        <option arg-set="--preset hexagonal" id="preset-11" _label="Preset: Hexagons" />
        <option arg-set="--preset highlife" id="preset-12" _label="Preset: HighLife" />
        <option arg-set="--preset light" id="preset-13" _label="Preset: Low power" />
        <option arg-set="--preset maze" id="preset-14" _label="Preset: Maze" />
        <option arg-set="--preset morley" id="preset-15" _label="Preset: Morley" />
      </select>
      <select id="cell_size">
        <option id="cell_size-ini" _label="Cell size: as in Lifesaver Settings" />
        <option arg-set="--cell-size auto" id="cell_size-0" _label="Cell size: auto" />
        <option arg-set="--cell-size 1" id="cell_size-1" _label="Cell size: 1" />
        <option arg-set="--cell-size 2" id="cell_size-2" _label="Cell size: 2" />
        <option arg-set="--cell-size 3" id="cell_size-3" _label="Cell size: 3" />
        <option arg-set="--cell-size 5" id="cell_size-4" _label="Cell size: 5" />
        <option arg-set="--cell-size 8" id="cell_size-5" _label="Cell size: 8" />
        <option arg-set="--cell-size 10" id="cell_size-6" _label="Cell size: 10" />
        <option arg-set="--cell-size 15" id="cell_size-7" _label="Cell size: 15" />
        <option arg-set="--cell-size 20" id="cell_size-8" _label="Cell size: 20" />
        <option arg-set="--cell-size 30" id="cell_size-9" _label="Cell size: 30" />
        <option arg-set="--cell-size 35" id="cell_size-10" _label="Cell size: 35" />
        <option arg-set="--cell-size 50" id="cell_size-11" _label="Cell size: 50" />
        <option arg-set="--cell-size 60" id="cell_size-12" _label="Cell size: 60" />
        <option arg-set="--cell-size 100" id="cell_size-13" _label="Cell size: 100" />
      </select>
      <select id="density">
        <option id="density-ini" _label="Density: as in Lifesaver Settings" />
        <option arg-set="--density auto" id="density-0" _label="Density: auto" />
        <option arg-set="--density 1" id="density-1" _label="Density: 1" />
        <option arg-set="--density 2" id="density-2" _label="Density: 2" />
        <option arg-set="--density 3" id="density-3" _label="Density: 3" />
        <option arg-set="--density 5" id="density-4" _label="Density: 5" />
        <option arg-set="--density 8" id="density-5" _label="Density: 8" />
        <option arg-set="--density 10" id="density-6" _label="Density: 10" />
        <option arg-set="--density 15" id="density-7" _label="Density: 15" />
        <option arg-set="--density 20" id="density-8" _label="Density: 20" />
        <option arg-set="--density 30" id="density-9" _label="Density: 30" />
        <option arg-set="--density 35" id="density-10" _label="Density: 35" />
        <option arg-set="--density 50" id="density-11" _label="Density: 50" />
        <option arg-set="--density 60" id="density-12" _label="Density: 60" />
        <option arg-set="--density 100" id="density-13" _label="Density: 100" />
      </select>
      <select id="cells">
        <option id="cells-ini" _label="Cells: as in Lifesaver Settings" />
        <option arg-set="--cells 0" id="cells-0" _label="Cells: 0" />
        <option arg-set="--cells 1" id="cells-1" _label="Cells: 1" />
        <option arg-set="--cells 2" id="cells-2" _label="Cells: 2" />
        <option arg-set="--cells 3" id="cells-3" _label="Cells: 3" />
        <option arg-set="--cells 5" id="cells-4" _label="Cells: 5" />
        <option arg-set="--cells 8" id="cells-5" _label="Cells: 8" />
        <option arg-set="--cells 10" id="cells-6" _label="Cells: 10" />
        <option arg-set="--cells 15" id="cells-7" _label="Cells: 15" />
        <option arg-set="--cells 20" id="cells-8" _label="Cells: 20" />
        <option arg-set="--cells 30" id="cells-9" _label="Cells: 30" />
        <option arg-set="--cells 35" id="cells-10" _label="Cells: 35" />
        <option arg-set="--cells 50" id="cells-11" _label="Cells: 50" />
        <option arg-set="--cells 60" id="cells-12" _label="Cells: 60" />
        <option arg-set="--cells 100" id="cells-13" _label="Cells: 100" />
        <option arg-set="--cells 200" id="cells-14" _label="Cells: 200" />
        <option arg-set="--cells 500" id="cells-15" _label="Cells: 500" />
        <option arg-set="--cells 1000" id="cells-16" _label="Cells: 1000" />
        <option arg-set="--cells 10000" id="cells-17" _label="Cells: 10000" />
      </select>
      <string id="area" _label="Area" arg="--area %" />
      <select id="wrap">
        <option id="wrap-ini" _label="Wrap: as in Lifesaver Settings" />
        <option arg-set="--wrap" id="wrap-0" _label="Wrap: yes" />
        <option arg-set="--no-wrap" id="wrap-1" _label="Wrap: no" />
      </select>
      <select id="max_age">
        <option id="max_age-ini" _label="Max age: as in Lifesaver Settings" />
        <option arg-set="--max-age 0" id="max_age-0" _label="Max age: 0" />
        <option arg-set="--max-age 1" id="max_age-1" _label="Max age: 1" />
        <option arg-set="--max-age 2" id="max_age-2" _label="Max age: 2" />
        <option arg-set="--max-age 3" id="max_age-3" _label="Max age: 3" />
        <option arg-set="--max-age 5" id="max_age-4" _label="Max age: 5" />
        <option arg-set="--max-age 8" id="max_age-5" _label="Max age: 8" />
        <option arg-set="--max-age 10" id="max_age-6" _label="Max age: 10" />
        <option arg-set="--max-age 15" id="max_age-7" _label="Max age: 15" />
        <option arg-set="--max-age 20" id="max_age-8" _label="Max age: 20" />
        <option arg-set="--max-age 30" id="max_age-9" _label="Max age: 30" />
        <option arg-set="--max-age 35" id="max_age-10" _label="Max age: 35" />
        <option arg-set="--max-age 50" id="max_age-11" _label="Max age: 50" />
        <option arg-set="--max-age 60" id="max_age-12" _label="Max age: 60" />
        <option arg-set="--max-age 100" id="max_age-13" _label="Max age: 100" />
        <option arg-set="--max-age 200" id="max_age-14" _label="Max age: 200" />
        <option arg-set="--max-age 500" id="max_age-15" _label="Max age: 500" />
        <option arg-set="--max-age 1000" id="max_age-16" _label="Max age: 1000" />
        <option arg-set="--max-age 10000" id="max_age-17" _label="Max age: 10000" />
      </select>
      <select id="speed">
        <option id="speed-ini" _label="Speed: as in Lifesaver Settings" />
        <option arg-set="--speed 0.5" id="speed-0" _label="Speed: 0.5" />
        <option arg-set="--speed 1" id="speed-1" _label="Speed: 1" />
        <option arg-set="--speed 2" id="speed-2" _label="Speed: 2" />
        <option arg-set="--speed 3" id="speed-3" _label="Speed: 3" />
        <option arg-set="--speed 5" id="speed-4" _label="Speed: 5" />
        <option arg-set="--speed 8" id="speed-5" _label="Speed: 8" />
        <option arg-set="--speed 10" id="speed-6" _label="Speed: 10" />
        <option arg-set="--speed 15" id="speed-7" _label="Speed: 15" />
        <option arg-set="--speed 20" id="speed-8" _label="Speed: 20" />
        <option arg-set="--speed 30" id="speed-9" _label="Speed: 30" />
        <option arg-set="--speed 35" id="speed-10" _label="Speed: 35" />
        <option arg-set="--speed 50" id="speed-11" _label="Speed: 50" />
        <option arg-set="--speed 60" id="speed-12" _label="Speed: 60" />
        <option arg-set="--speed 100" id="speed-13" _label="Speed: 100" />
        <option arg-set="--speed 200" id="speed-14" _label="Speed: 200" />
        <option arg-set="--speed 500" id="speed-15" _label="Speed: 500" />
        <option arg-set="--speed 1000" id="speed-16" _label="Speed: 1000" />
      </select>
      <select id="rule">
        <option id="rule-ini" _label="Rule: as in Lifesaver Settings" />
        <option arg-set="--rule B3/S23" id="rule-0" _label="Rule: Life" />
        <option arg-set="--rule B36/S23" id="rule-1" _label="Rule: HighLife" />
        <option arg-set="--rule B3678/S34678" id="rule-2" _label="Rule: Day &amp; Night" />
        <option arg-set="--rule B3/S12345" id="rule-3" _label="Rule: Maze" />
        <option arg-set="--rule B3/S1234" id="rule-4" _label="Rule: Mazectric" />
        <option arg-set="--rule B3/S45678" id="rule-5" _label="Rule: Coral" />
        <option arg-set="--rule B368/S245" id="rule-6" _label="Rule: Morley" />
        <option arg-set="--rule B36/S125" id="rule-7" _label="Rule: 2x2" />
        <option arg-set="--rule B34/S34" id="rule-8" _label="Rule: 34 Life" />
        <option arg-set="--rule B35678/S5678" id="rule-9" _label="Rule: Diamoeba" />
        <option arg-set="--rule B4678/S35678" id="rule-10" _label="Rule: Anneal" />
        <option arg-set="--rule B357/S1358" id="rule-11" _label="Rule: Amoeba" />
        <option arg-set="--rule B45678/S2345" id="rule-12" _label="Rule: Walled Cities" />
        <option arg-set="--rule B345/S4567" id="rule-13" _label="Rule: Assimilation" />
        <option arg-set="--rule B378/S235678" id="rule-14" _label="Rule: Coagulations" />
        <option arg-set="--rule B3678/S235678" id="rule-15" _label="Rule: Stains" />
        <option arg-set="--rule B35/S234578" id="rule-16" _label="Rule: Land Rush" />
        <option arg-set="--rule B2/S" id="rule-17" _label="Rule: Seeds" />
        <option arg-set="--rule B234/S" id="rule-18" _label="Rule: Serviettes" />
        <option arg-set="--rule B1357/S1357" id="rule-19" _label="Rule: Replicator" />
        <option arg-set="--rule B3/S012345678" id="rule-20" _label="Rule: Life without Death" />
        <option arg-set="--rule B2/S34H" id="rule-21" _label="Rule: Hexagonal Life" />
        <option arg-set="--rule /2/3" id="rule-22" _label="Rule: Brian's Brain" />
        <option arg-set="--rule 345/2/4" id="rule-23" _label="Rule: Star Wars" />
        <option arg-set="--rule 2367/3457/5" id="rule-24" _label="Rule: Banners" />
        <option arg-set="--rule 234/34678/24" id="rule-25" _label="Rule: Bloomerang" />
        <option arg-set="--rule 124567/378/4" id="rule-26" _label="Rule: Caterpillars" />
        <option arg-set="--rule 2/13/21" id="rule-27" _label="Rule: Fireworks" />
        <option arg-set="--rule 12/34/3" id="rule-28" _label="Rule: Frogs" />
        <option arg-set="--rule 12345/45678/8" id="rule-29" _label="Rule: Lava" />
        <option arg-set="--rule 23/23/8" id="rule-30" _label="Rule: BelZhab" />
        <option arg-set="--rule 2/2/25" id="rule-31" _label="Rule: Faders" />
        <option arg-set="--rule 345/34/6" id="rule-32" _label="Rule: Prairie on Fire" />
        <option arg-set="--rule 45678/25678/4" id="rule-33" _label="Rule: SediMental" />
        <option arg-set="--rule 2/234/5" id="rule-34" _label="Rule: Spirals" />
        <option arg-set="--rule 3467/25/6" id="rule-35" _label="Rule: Worms" />
        <option arg-set="--rule 3456/2/6" id="rule-36" _label="Rule: Sticks" />
        <option arg-set="--rule 345/26/5" id="rule-37" _label="Rule: Transers" />
        <option arg-set="--rule 1456/2356/16" id="rule-38" _label="Rule: Xtasy" />
        <option arg-set="--rule B3/S2-i34q" id="rule-39" _label="Rule: tlife" />
        <option arg-set="--rule B2-a/S12" id="rule-40" _label="Rule: Just Friends" />
        <option arg-set="--rule B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e" id="rule-41" _label="Rule: Snowflakes" />
        <option arg-set="--rule B2i34c/S2-i3" id="rule-42" _label="Rule: Salad" />
        <option arg-set="--rule B2n3/S23-q" id="rule-43" _label="Rule: LeapLife" />
        <option arg-set="--rule R5,C0,M1,S34..58,B34..45,NM" id="rule-44" _label="Rule: Bosco's Rule" />
        <option arg-set="--rule R10,C0,M1,S123..212,B123..170,NM" id="rule-45" _label="Rule: Bugsmovie" />
        <option arg-set="--rule R8,C0,M0,S163..223,B74..252,NM" id="rule-46" _label="Rule: Globe" />
        <option arg-set="--rule R4,C0,M1,S41..81,B41..81,NM" id="rule-47" _label="Rule: Majority" />
        <option arg-set="--rule R7,C0,M1,S100..200,B75..170,NM" id="rule-48" _label="Rule: Waffle" />
        <option arg-set="--rule R10,C255,M1,S2..3,B3..3,NM" id="rule-49" _label="Rule: Modern Art" />
      </select>
      <string id="rule_folder" _label="Rule folder" arg="--rule-folder %" />
      <select id="form">
        <option id="form-ini" _label="Form: as in Lifesaver Settings" />
        <option arg-set="--form solid" id="form-0" _label="Form: solid" />
        <option arg-set="--form outlined" id="form-1" _label="Form: outlined" />
        <option arg-set="--form rounded" id="form-2" _label="Form: rounded" />
        <option arg-set="--form circle" id="form-3" _label="Form: circle" />
        <option arg-set="--form diamond" id="form-4" _label="Form: diamond" />
        <option arg-set="--form liquid" id="form-5" _label="Form: liquid" />
        <option arg-set="--form random" id="form-6" _label="Form: random" />
      </select>
      <select id="coloring">
        <option id="coloring-ini" _label="Coloring: as in Lifesaver Settings" />
        <option arg-set="--coloring single" id="coloring-0" _label="Coloring: single" />
        <option arg-set="--coloring age" id="coloring-1" _label="Coloring: age" />
        <option arg-set="--coloring inherited" id="coloring-2" _label="Coloring: inherited" />
      </select>
      <string id="color" _label="Color" arg="--color %" />
      <string id="background" _label="Background" arg="--background %" />
      <select id="palette">
        <option id="palette-ini" _label="Palette: as in Lifesaver Settings" />
        <option arg-set="--palette random" id="palette-0" _label="Palette: random" />
        <option arg-set="--palette aurora" id="palette-1" _label="Palette: aurora" />
        <option arg-set="--palette ember" id="palette-2" _label="Palette: ember" />
        <option arg-set="--palette ocean" id="palette-3" _label="Palette: ocean" />
        <option arg-set="--palette sunset" id="palette-4" _label="Palette: sunset" />
        <option arg-set="--palette forest" id="palette-5" _label="Palette: forest" />
        <option arg-set="--palette neon" id="palette-6" _label="Palette: neon" />
        <option arg-set="--palette blossom" id="palette-7" _label="Palette: blossom" />
        <option arg-set="--palette glacier" id="palette-8" _label="Palette: glacier" />
        <option arg-set="--palette rainbow" id="palette-9" _label="Palette: rainbow" />
        <option arg-set="--palette peacock" id="palette-10" _label="Palette: peacock" />
        <option arg-set="--palette citrus" id="palette-11" _label="Palette: citrus" />
        <option arg-set="--palette orchid" id="palette-12" _label="Palette: orchid" />
      </select>
      <select id="glow">
        <option id="glow-ini" _label="Glow: as in Lifesaver Settings" />
        <option arg-set="--glow 0" id="glow-0" _label="Glow: 0" />
        <option arg-set="--glow 1" id="glow-1" _label="Glow: 1" />
        <option arg-set="--glow 2" id="glow-2" _label="Glow: 2" />
        <option arg-set="--glow 3" id="glow-3" _label="Glow: 3" />
        <option arg-set="--glow 5" id="glow-4" _label="Glow: 5" />
        <option arg-set="--glow 8" id="glow-5" _label="Glow: 8" />
        <option arg-set="--glow 10" id="glow-6" _label="Glow: 10" />
        <option arg-set="--glow 15" id="glow-7" _label="Glow: 15" />
        <option arg-set="--glow 20" id="glow-8" _label="Glow: 20" />
        <option arg-set="--glow 30" id="glow-9" _label="Glow: 30" />
        <option arg-set="--glow 35" id="glow-10" _label="Glow: 35" />
        <option arg-set="--glow 50" id="glow-11" _label="Glow: 50" />
        <option arg-set="--glow 60" id="glow-12" _label="Glow: 60" />
        <option arg-set="--glow 100" id="glow-13" _label="Glow: 100" />
      </select>
      <select id="camera">
        <option id="camera-ini" _label="Camera: as in Lifesaver Settings" />
        <option arg-set="--camera moving" id="camera-0" _label="Camera: moving" />
        <option arg-set="--camera still" id="camera-1" _label="Camera: still" />
      </select>
      <select id="depth">
        <option id="depth-ini" _label="Depth: as in Lifesaver Settings" />
        <option arg-set="--depth sometimes" id="depth-0" _label="Depth: sometimes" />
        <option arg-set="--depth always" id="depth-1" _label="Depth: always" />
        <option arg-set="--depth never" id="depth-2" _label="Depth: never" />
      </select>
      <select id="brightness">
        <option id="brightness-ini" _label="Brightness: as in Lifesaver Settings" />
        <option arg-set="--brightness 1" id="brightness-0" _label="Brightness: 1" />
        <option arg-set="--brightness 2" id="brightness-1" _label="Brightness: 2" />
        <option arg-set="--brightness 3" id="brightness-2" _label="Brightness: 3" />
        <option arg-set="--brightness 5" id="brightness-3" _label="Brightness: 5" />
        <option arg-set="--brightness 8" id="brightness-4" _label="Brightness: 8" />
        <option arg-set="--brightness 10" id="brightness-5" _label="Brightness: 10" />
        <option arg-set="--brightness 15" id="brightness-6" _label="Brightness: 15" />
        <option arg-set="--brightness 20" id="brightness-7" _label="Brightness: 20" />
        <option arg-set="--brightness 30" id="brightness-8" _label="Brightness: 30" />
        <option arg-set="--brightness 35" id="brightness-9" _label="Brightness: 35" />
        <option arg-set="--brightness 50" id="brightness-10" _label="Brightness: 50" />
        <option arg-set="--brightness 60" id="brightness-11" _label="Brightness: 60" />
        <option arg-set="--brightness 100" id="brightness-12" _label="Brightness: 100" />
      </select>
      <string id="night_hours" _label="Night hours" arg="--night-hours %" />
      <select id="night_brightness">
        <option id="night_brightness-ini" _label="Night brightness: as in Lifesaver Settings" />
        <option arg-set="--night-brightness 0" id="night_brightness-0" _label="Night brightness: 0" />
        <option arg-set="--night-brightness 1" id="night_brightness-1" _label="Night brightness: 1" />
        <option arg-set="--night-brightness 2" id="night_brightness-2" _label="Night brightness: 2" />
        <option arg-set="--night-brightness 3" id="night_brightness-3" _label="Night brightness: 3" />
        <option arg-set="--night-brightness 5" id="night_brightness-4" _label="Night brightness: 5" />
        <option arg-set="--night-brightness 8" id="night_brightness-5" _label="Night brightness: 8" />
        <option arg-set="--night-brightness 10" id="night_brightness-6" _label="Night brightness: 10" />
        <option arg-set="--night-brightness 15" id="night_brightness-7" _label="Night brightness: 15" />
        <option arg-set="--night-brightness 20" id="night_brightness-8" _label="Night brightness: 20" />
        <option arg-set="--night-brightness 30" id="night_brightness-9" _label="Night brightness: 30" />
        <option arg-set="--night-brightness 35" id="night_brightness-10" _label="Night brightness: 35" />
        <option arg-set="--night-brightness 40" id="night_brightness-11" _label="Night brightness: 40" />
        <option arg-set="--night-brightness 50" id="night_brightness-12" _label="Night brightness: 50" />
        <option arg-set="--night-brightness 60" id="night_brightness-13" _label="Night brightness: 60" />
        <option arg-set="--night-brightness 100" id="night_brightness-14" _label="Night brightness: 100" />
      </select>
      <select id="trails">
        <option id="trails-ini" _label="Trails: as in Lifesaver Settings" />
        <option arg-set="--trails 0" id="trails-0" _label="Trails: 0" />
        <option arg-set="--trails 0.5" id="trails-1" _label="Trails: 0.5" />
        <option arg-set="--trails 1" id="trails-2" _label="Trails: 1" />
        <option arg-set="--trails 1.6" id="trails-3" _label="Trails: 1.6" />
        <option arg-set="--trails 2" id="trails-4" _label="Trails: 2" />
        <option arg-set="--trails 3" id="trails-5" _label="Trails: 3" />
        <option arg-set="--trails 5" id="trails-6" _label="Trails: 5" />
        <option arg-set="--trails 8" id="trails-7" _label="Trails: 8" />
        <option arg-set="--trails 10" id="trails-8" _label="Trails: 10" />
      </select>
    </vgroup>
    <vgroup>
      <select id="fades">
        <option id="fades-ini" _label="Fades: as in Lifesaver Settings" />
        <option arg-set="--fades" id="fades-0" _label="Fades: yes" />
        <option arg-set="--no-fades" id="fades-1" _label="Fades: no" />
      </select>
      <select id="easing">
        <option id="easing-ini" _label="Easing: as in Lifesaver Settings" />
        <option arg-set="--easing auto" id="easing-0" _label="Easing: auto" />
        <option arg-set="--easing yes" id="easing-1" _label="Easing: yes" />
        <option arg-set="--easing no" id="easing-2" _label="Easing: no" />
      </select>
      <select id="fps">
        <option id="fps-ini" _label="Fps: as in Lifesaver Settings" />
        <option arg-set="--fps 1" id="fps-0" _label="Fps: 1" />
        <option arg-set="--fps 2" id="fps-1" _label="Fps: 2" />
        <option arg-set="--fps 3" id="fps-2" _label="Fps: 3" />
        <option arg-set="--fps 5" id="fps-3" _label="Fps: 5" />
        <option arg-set="--fps 8" id="fps-4" _label="Fps: 8" />
        <option arg-set="--fps 10" id="fps-5" _label="Fps: 10" />
        <option arg-set="--fps 15" id="fps-6" _label="Fps: 15" />
        <option arg-set="--fps 20" id="fps-7" _label="Fps: 20" />
        <option arg-set="--fps 30" id="fps-8" _label="Fps: 30" />
        <option arg-set="--fps 35" id="fps-9" _label="Fps: 35" />
        <option arg-set="--fps 50" id="fps-10" _label="Fps: 50" />
        <option arg-set="--fps 60" id="fps-11" _label="Fps: 60" />
        <option arg-set="--fps 100" id="fps-12" _label="Fps: 100" />
        <option arg-set="--fps 200" id="fps-13" _label="Fps: 200" />
      </select>
      <select id="renderer">
        <option id="renderer-ini" _label="Renderer: as in Lifesaver Settings" />
        <option arg-set="--renderer auto" id="renderer-0" _label="Renderer: auto" />
        <option arg-set="--renderer gpu" id="renderer-1" _label="Renderer: gpu" />
        <option arg-set="--renderer software" id="renderer-2" _label="Renderer: software" />
      </select>
      <select id="save_battery">
        <option id="save_battery-ini" _label="Save battery: as in Lifesaver Settings" />
        <option arg-set="--save-battery" id="save_battery-0" _label="Save battery: yes" />
        <option arg-set="--no-save-battery" id="save_battery-1" _label="Save battery: no" />
      </select>
      <select id="captions">
        <option id="captions-ini" _label="Captions: as in Lifesaver Settings" />
        <option arg-set="--captions" id="captions-0" _label="Captions: yes" />
        <option arg-set="--no-captions" id="captions-1" _label="Captions: no" />
      </select>
      <select id="scenes">
        <option id="scenes-ini" _label="Scenes: as in Lifesaver Settings" />
        <option arg-set="--scenes soup" id="scenes-0" _label="Scenes: soup" />
        <option arg-set="--scenes patterns" id="scenes-1" _label="Scenes: patterns" />
        <option arg-set="--scenes text" id="scenes-2" _label="Scenes: text" />
        <option arg-set="--scenes clock" id="scenes-3" _label="Scenes: clock" />
        <option arg-set="--scenes ecosystem" id="scenes-4" _label="Scenes: ecosystem" />
        <option arg-set="--scenes rules" id="scenes-5" _label="Scenes: rules" />
        <option arg-set="--scenes pictures" id="scenes-6" _label="Scenes: pictures" />
        <option arg-set="--scenes towers" id="scenes-7" _label="Scenes: towers" />
        <option arg-set="--scenes life-in-life" id="scenes-8" _label="Scenes: life-in-life" />
      </select>
      <select id="soups">
        <option id="soups-ini" _label="Soups: as in Lifesaver Settings" />
        <option arg-set="--soups random" id="soups-0" _label="Soups: random" />
        <option arg-set="--soups mirrored" id="soups-1" _label="Soups: mirrored" />
        <option arg-set="--soups rotated" id="soups-2" _label="Soups: rotated" />
        <option arg-set="--soups bursts" id="soups-3" _label="Soups: bursts" />
        <option arg-set="--soups seeds" id="soups-4" _label="Soups: seeds" />
        <option arg-set="--soups islands" id="soups-5" _label="Soups: islands" />
      </select>
      <select id="ending">
        <option id="ending-ini" _label="Ending: as in Lifesaver Settings" />
        <option arg-set="--ending dull" id="ending-0" _label="Ending: dull" />
        <option arg-set="--ending standstill" id="ending-1" _label="Ending: standstill" />
      </select>
      <select id="scene_seconds">
        <option id="scene_seconds-ini" _label="Scene seconds: as in Lifesaver Settings" />
        <option arg-set="--scene-seconds 0" id="scene_seconds-0" _label="Scene seconds: 0" />
        <option arg-set="--scene-seconds 0.5" id="scene_seconds-1" _label="Scene seconds: 0.5" />
        <option arg-set="--scene-seconds 1" id="scene_seconds-2" _label="Scene seconds: 1" />
        <option arg-set="--scene-seconds 2" id="scene_seconds-3" _label="Scene seconds: 2" />
        <option arg-set="--scene-seconds 3" id="scene_seconds-4" _label="Scene seconds: 3" />
        <option arg-set="--scene-seconds 5" id="scene_seconds-5" _label="Scene seconds: 5" />
        <option arg-set="--scene-seconds 8" id="scene_seconds-6" _label="Scene seconds: 8" />
        <option arg-set="--scene-seconds 10" id="scene_seconds-7" _label="Scene seconds: 10" />
        <option arg-set="--scene-seconds 15" id="scene_seconds-8" _label="Scene seconds: 15" />
        <option arg-set="--scene-seconds 20" id="scene_seconds-9" _label="Scene seconds: 20" />
        <option arg-set="--scene-seconds 30" id="scene_seconds-10" _label="Scene seconds: 30" />
        <option arg-set="--scene-seconds 35" id="scene_seconds-11" _label="Scene seconds: 35" />
        <option arg-set="--scene-seconds 50" id="scene_seconds-12" _label="Scene seconds: 50" />
        <option arg-set="--scene-seconds 60" id="scene_seconds-13" _label="Scene seconds: 60" />
        <option arg-set="--scene-seconds 100" id="scene_seconds-14" _label="Scene seconds: 100" />
        <option arg-set="--scene-seconds 200" id="scene_seconds-15" _label="Scene seconds: 200" />
        <option arg-set="--scene-seconds 500" id="scene_seconds-16" _label="Scene seconds: 500" />
        <option arg-set="--scene-seconds 1000" id="scene_seconds-17" _label="Scene seconds: 1000" />
        <option arg-set="--scene-seconds 10000" id="scene_seconds-18" _label="Scene seconds: 10000" />
      </select>
      <string id="text" _label="Text" arg="--text %" />
      <select id="clock_format">
        <option id="clock_format-ini" _label="Clock format: as in Lifesaver Settings" />
        <option arg-set="--clock-format auto" id="clock_format-0" _label="Clock format: auto" />
        <option arg-set="--clock-format 24h" id="clock_format-1" _label="Clock format: 24h" />
        <option arg-set="--clock-format 12h" id="clock_format-2" _label="Clock format: 12h" />
      </select>
      <select id="clock_size">
        <option id="clock_size-ini" _label="Clock size: as in Lifesaver Settings" />
        <option arg-set="--clock-size small" id="clock_size-0" _label="Clock size: small" />
        <option arg-set="--clock-size medium" id="clock_size-1" _label="Clock size: medium" />
        <option arg-set="--clock-size large" id="clock_size-2" _label="Clock size: large" />
        <option arg-set="--clock-size huge" id="clock_size-3" _label="Clock size: huge" />
      </select>
      <select id="clock_place">
        <option id="clock_place-ini" _label="Clock place: as in Lifesaver Settings" />
        <option arg-set="--clock-place moving" id="clock_place-0" _label="Clock place: moving" />
        <option arg-set="--clock-place top-left" id="clock_place-1" _label="Clock place: top-left" />
        <option arg-set="--clock-place top" id="clock_place-2" _label="Clock place: top" />
        <option arg-set="--clock-place top-right" id="clock_place-3" _label="Clock place: top-right" />
        <option arg-set="--clock-place left" id="clock_place-4" _label="Clock place: left" />
        <option arg-set="--clock-place center" id="clock_place-5" _label="Clock place: center" />
        <option arg-set="--clock-place right" id="clock_place-6" _label="Clock place: right" />
        <option arg-set="--clock-place bottom-left" id="clock_place-7" _label="Clock place: bottom-left" />
        <option arg-set="--clock-place bottom" id="clock_place-8" _label="Clock place: bottom" />
        <option arg-set="--clock-place bottom-right" id="clock_place-9" _label="Clock place: bottom-right" />
      </select>
      <select id="overlay">
        <option id="overlay-ini" _label="Overlay: as in Lifesaver Settings" />
        <option arg-set="--overlay clock" id="overlay-0" _label="Overlay: clock" />
        <option arg-set="--overlay date" id="overlay-1" _label="Overlay: date" />
        <option arg-set="--overlay text" id="overlay-2" _label="Overlay: text" />
      </select>
      <select id="hold_seconds">
        <option id="hold_seconds-ini" _label="Hold seconds: as in Lifesaver Settings" />
        <option arg-set="--hold-seconds auto" id="hold_seconds-0" _label="Hold seconds: auto" />
        <option arg-set="--hold-seconds 0" id="hold_seconds-1" _label="Hold seconds: 0" />
        <option arg-set="--hold-seconds 0.5" id="hold_seconds-2" _label="Hold seconds: 0.5" />
        <option arg-set="--hold-seconds 1" id="hold_seconds-3" _label="Hold seconds: 1" />
        <option arg-set="--hold-seconds 2" id="hold_seconds-4" _label="Hold seconds: 2" />
        <option arg-set="--hold-seconds 3" id="hold_seconds-5" _label="Hold seconds: 3" />
        <option arg-set="--hold-seconds 5" id="hold_seconds-6" _label="Hold seconds: 5" />
        <option arg-set="--hold-seconds 8" id="hold_seconds-7" _label="Hold seconds: 8" />
        <option arg-set="--hold-seconds 10" id="hold_seconds-8" _label="Hold seconds: 10" />
        <option arg-set="--hold-seconds 15" id="hold_seconds-9" _label="Hold seconds: 15" />
        <option arg-set="--hold-seconds 20" id="hold_seconds-10" _label="Hold seconds: 20" />
        <option arg-set="--hold-seconds 30" id="hold_seconds-11" _label="Hold seconds: 30" />
        <option arg-set="--hold-seconds 35" id="hold_seconds-12" _label="Hold seconds: 35" />
        <option arg-set="--hold-seconds 50" id="hold_seconds-13" _label="Hold seconds: 50" />
        <option arg-set="--hold-seconds 60" id="hold_seconds-14" _label="Hold seconds: 60" />
        <option arg-set="--hold-seconds 100" id="hold_seconds-15" _label="Hold seconds: 100" />
        <option arg-set="--hold-seconds 200" id="hold_seconds-16" _label="Hold seconds: 200" />
        <option arg-set="--hold-seconds 500" id="hold_seconds-17" _label="Hold seconds: 500" />
        <option arg-set="--hold-seconds 1000" id="hold_seconds-18" _label="Hold seconds: 1000" />
      </select>
      <string id="pattern_folder" _label="Pattern folder" arg="--pattern-folder %" />
      <string id="ecosystem_folder" _label="Ecosystem folder" arg="--ecosystem-folder %" />
      <string id="picture_folder" _label="Picture folder" arg="--picture-folder %" />
      <select id="control_keys">
        <option id="control_keys-ini" _label="Control keys: as in Lifesaver Settings" />
        <option arg-set="--control-keys" id="control_keys-0" _label="Control keys: yes" />
        <option arg-set="--no-control-keys" id="control_keys-1" _label="Control keys: no" />
      </select>
      <select id="blank_after">
        <option id="blank_after-ini" _label="Blank after: as in Lifesaver Settings" />
        <option arg-set="--blank-after 0" id="blank_after-0" _label="Blank after: 0" />
        <option arg-set="--blank-after 0.5" id="blank_after-1" _label="Blank after: 0.5" />
        <option arg-set="--blank-after 1" id="blank_after-2" _label="Blank after: 1" />
        <option arg-set="--blank-after 2" id="blank_after-3" _label="Blank after: 2" />
        <option arg-set="--blank-after 3" id="blank_after-4" _label="Blank after: 3" />
        <option arg-set="--blank-after 5" id="blank_after-5" _label="Blank after: 5" />
        <option arg-set="--blank-after 8" id="blank_after-6" _label="Blank after: 8" />
        <option arg-set="--blank-after 10" id="blank_after-7" _label="Blank after: 10" />
        <option arg-set="--blank-after 15" id="blank_after-8" _label="Blank after: 15" />
        <option arg-set="--blank-after 20" id="blank_after-9" _label="Blank after: 20" />
        <option arg-set="--blank-after 30" id="blank_after-10" _label="Blank after: 30" />
        <option arg-set="--blank-after 35" id="blank_after-11" _label="Blank after: 35" />
        <option arg-set="--blank-after 50" id="blank_after-12" _label="Blank after: 50" />
        <option arg-set="--blank-after 60" id="blank_after-13" _label="Blank after: 60" />
        <option arg-set="--blank-after 100" id="blank_after-14" _label="Blank after: 100" />
        <option arg-set="--blank-after 200" id="blank_after-15" _label="Blank after: 200" />
        <option arg-set="--blank-after 500" id="blank_after-16" _label="Blank after: 500" />
        <option arg-set="--blank-after 1000" id="blank_after-17" _label="Blank after: 1000" />
      </select>
    </vgroup>
  </hgroup>
  <_description>
Conway's Game of Life: soups, famous patterns, words and ecosystems in living color.

A control that you leave alone follows Lifesaver Settings, in your applications menu.
</_description>
</screensaver>

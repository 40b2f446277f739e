-- Runs the commands in each `console` block and shows what they print, and any picture that they
-- write. With --every, that picture is the last frame of a film. A link alone in a paragraph to a
-- .gp file becomes gnuplot's plot of the files so far.
local page = dofile("docs/book/page.lua")
local folder = "build/book-runs/" .. page.source:gsub("%W", "-")
local ROOT = "../../.."

-- The book may be built by root in a container with one core.
local MPI = "export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
  .. "OMPI_MCA_rmaps_base_oversubscribe=1;"

local function run(command)
  local script = ("exec 2>&1; " .. MPI .. " cd %s; make() { command make -s --no-print-directory -C %s \"$@\"; }; %s")
    :format(folder, ROOT, command)
  local worked, output = pcall(pandoc.pipe, "sh", { "-c", script }, "")
  if not worked then
    page.fail(("`%s` failed:\n%s"):format(command, output.output))
  end
  return output
end

local function picture(name, description, frames)
  local address = page.publish(folder .. "/" .. name)
  return pandoc.Para(pandoc.Image(description, address, "", { class = "made", frames = frames }))
end

-- The addresses of a film's frames, with spaces between them. NAME_0000.png is the first. NAME.png
-- shows the end of the run, and takes the place of the last numbered frame if the two are the same.
local function frames_of(name)
  local last, paths = folder .. "/" .. name, pandoc.List()
  local function numbered(number)
    return ("%s_%04d.%s"):format(last:match("^(.*)%."), number, last:match("%w+$"))
  end
  while page.exists(numbered(#paths)) do
    paths:insert(numbered(#paths))
  end
  if #paths == 0 then
    page.fail(("a command with --every wrote no frames of %s"):format(name))
  elseif page.read(paths[#paths]) == page.read(last) then
    paths:remove()
  end
  paths:insert(last)
  return #paths > 1 and table.concat(paths:map(page.publish), " ") or nil
end

local function console(block)
  if not block.classes:includes("console") then
    return nil
  end
  local transcript, pictures = "", {}
  for line in block.text:gmatch("[^\n]+") do
    local command = line:match("^%$ (.*)") or page.fail("a console block holds only commands: " .. line)
    transcript = transcript .. line .. "\n" .. run(command)
    for name in command:gmatch("%-%-output (%S+)") do
      if name:match("%.png$") or name:match("%.svg$") then
        table.insert(pictures, picture(name, name, command:match("%-%-every[ =]") and frames_of(name)))
      end
    end
  end
  return { pandoc.CodeBlock(transcript, { class = "transcript" }), table.unpack(pictures) }
end

-- A script may read a card's results, which follow the # in the link, and its chapter's number.
local function plot(block)
  local link = page.lone_link(block)
  local path, card = page.resolve(link and link.target or "")
  if not path:match("%.gp$") then
    return nil
  end
  local name = pandoc.path.filename(path):gsub("gp$", "svg")
  local setup = ("set output '%s'; results = '%s/docs/results/%s.md'; chapter = '%s'")
    :format(name, ROOT, card, page.source:match("%d%d"))
  run(('gnuplot %s/docs/book/plots/style.gp -e "%s" %s/%s'):format(ROOT, setup, ROOT, path))
  return page.captioned("plot", link.content, { picture(name, link.content) })
end

function Pandoc(document)
  os.execute(("rm -rf %s && mkdir -p %s"):format(folder, folder))
  run(("ln -s %s/chapter[0-9s]* %s/docs %s/relaxcc ."):format(ROOT, ROOT, ROOT))
  return document:walk({ CodeBlock = console, Para = plot })
end

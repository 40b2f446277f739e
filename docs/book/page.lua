-- What the filters share. Paths are relative to the top of the tree.
local page = { source = PANDOC_STATE.input_files[1], book = "build/book" }

function page.fail(message)
  io.stderr:write(("error: %s: %s\n"):format(page.source, message))
  os.exit(1)
end

function page.read(path)
  local file = io.open(path, "rb") or page.fail("cannot read " .. path)
  local text = file:read("a")
  file:close()
  return text
end

-- The file and the anchor that a link on this page leads to.
function page.resolve(target)
  local file, anchor = target:match("^([^#]*)#?(.*)$")
  local parts = {}
  for part in (pandoc.path.directory(page.source) .. "/" .. file):gmatch("[^/]+") do
    if part == ".." then
      table.remove(parts)
    elseif part ~= "." then
      table.insert(parts, part)
    end
  end
  return file == "" and page.source or table.concat(parts, "/"), anchor
end

function page.lone_link(block)
  local only = #block.content == 1 and block.content[1]
  return only and only.t == "Link" and only or nil
end

function page.parse(path)
  return pandoc.read(page.read(path), "gfm+tex_math_dollars")
end

-- Copies a picture into the book, and returns its name there.
function page.publish(path)
  local name = page.source:gsub("%W", "-") .. "-" .. pandoc.path.filename(path)
  local file = assert(io.open(page.book .. "/" .. name, "wb"))
  file:write(page.read(path))
  file:close()
  return name
end

function page.captioned(class, caption, blocks)
  local heading = pandoc.Div(pandoc.Plain(caption), { class = "caption" })
  return pandoc.Div({ heading, table.unpack(blocks) }, { class = class })
end

return page

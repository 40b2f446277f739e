-- Makes a text's page of code: all its files (kind=source), or how they differ from those of the
-- chapter that it grows from (kind=changes). That is the one before, unless grows-from gives
-- another's number.
local page = dofile("docs/book/page.lua")

local function exists(path)
  local file = io.open(path)
  return file and file:close()
end

local function parent_of(folder, named)
  local number = tonumber(named) or tonumber(folder:match("%d%d")) - 1
  return pandoc.pipe("find", { "chapters", "-maxdepth", "1", "-name", ("%02d-*"):format(number) }, ""):match("[^\n]+")
end

local function whole(path)
  return pandoc.CodeBlock(page.read(path):gsub("\n$", ""), pandoc.Attr(page.anchor_of(path), { page.language_of(path), "numberLines" }))
end

local function change(path, folder, parent, source)
  local before = parent .. path:sub(#folder + 1)
  if not exists(before) then
    return pandoc.Para({ pandoc.Link("A new file.", ("%s#%s-1"):format(source, page.anchor_of(path))) })
  end
  local lines = pandoc.pipe("sh", { "-c", 'diff -u "$0" "$1" | tail -n +3', before, path }, "")
  return lines == "" and pandoc.Para("Unchanged.") or pandoc.CodeBlock(lines, { class = "diff" })
end

function Pandoc(document)
  local text, meta = pandoc.utils.stringify(document.meta.text), document.meta
  local folder, name = pandoc.path.directory(text), page.name_of(text)
  local parent = pandoc.utils.stringify(meta.kind) == "changes" and parent_of(folder, pandoc.utils.stringify(meta["grows-from"]))
  local blocks, files = pandoc.List(), pandoc.List()
  for _, path in ipairs(page.code_of(text)) do
    local is_own = path:sub(1, #folder) == folder
    local label, anchor = is_own and path:sub(#folder + 2) or path, "file-" .. page.anchor_of(path)
    if is_own or not parent then
      files:extend({ pandoc.Link(label, "#" .. anchor), pandoc.Space() })
      blocks:insert(pandoc.Header(2, label, pandoc.Attr(anchor)))
      blocks:insert(parent and change(path, folder, parent, name .. "-source.html") or whole(path))
    end
  end
  meta.files, meta.back, meta.heading = pandoc.MetaInlines(files), name .. ".html", page.title_of(text)
  meta.what = parent and "Changes from chapter " .. parent:match("%d%d") or "Source"
  meta.pagetitle = meta.what .. ": " .. pandoc.utils.stringify(meta.heading)
  return pandoc.Pandoc(blocks, meta)
end

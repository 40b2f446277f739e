# make docs: a page for the front matter, each chapter, each manual page and each card's results.

BOOK := build/book
RESULTS := $(wildcard docs/results/*.md)
FILTERS := listings results runs links
BOOK_PARTS := $(wildcard docs/book/*) $(RESULTS)
PAGES :=

.PHONY: docs book-needs
book-needs:
	@for tool in pandoc gnuplot; do command -v $$tool >/dev/null || \
	    { echo "error: the book needs $$tool; run make setup" >&2; exit 2; }; done

# $(1) is the page, $(2) its text, $(3) what else it is made from. Its commands may run any chapter.
define page_rule
PAGES += $(BOOK)/$(1).html
$(BOOK)/$(1).html: $(2) $(3) $(BOOK_PARTS) | book-needs all traced-programs
	@mkdir -p $(BOOK) && echo "page $$@"
	$(Q)MAKEFLAGS= pandoc $(2) -o $$@ --from gfm+tex_math_dollars --mathml --fail-if-warnings \
	    --template docs/book/template.html --toc --toc-depth 2 \
	    -M page=$(1) -M chapters="$(CHAPTER_DIRS)" $(FILTERS:%=--lua-filter docs/book/%.lua)
endef

$(eval $(call page_rule,index,docs/README.md,$(CHAPTER_DIRS:=/README.md)))
$(foreach dir,$(CHAPTER_DIRS),$(eval $(call page_rule,$(notdir $(dir)),$(dir)/README.md,\
    $(wildcard $(dir)/*) $(OUT)/chapter$(call number_of,$(dir))/run)))
$(foreach text,$(wildcard docs/manual/*.md) $(RESULTS),\
    $(eval $(call page_rule,$(basename $(notdir $(text))),$(text),)))

docs: $(PAGES)
	@cp docs/book/style.css $(BOOK)/
	@echo "the book is $(BOOK)/index.html"

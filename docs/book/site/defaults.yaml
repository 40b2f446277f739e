# Pandoc has renamed its flag for MathML, but every version reads this.
html-math-method: mathml
wrap: none
fail-if-warnings: true

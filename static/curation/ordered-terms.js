// Select2 shows a term where its option stands, so the one just chosen moves to the end.
django.jQuery(document).on("select2:select", "select[multiple]", ({ target, params }) => {
  target.append([...target.options].find((option) => option.value === String(params.data.id)));
  django.jQuery(target).trigger("change");
});

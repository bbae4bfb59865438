(definition (keyword) @context . name: (name) @name) @item

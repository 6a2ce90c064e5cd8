<w:document xmlns:w="w"><w:body>
<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Open</w:t><w:tab/></w:r><w:bookmarkStart w:id="1"/><w:r><w:t> your </w:t></w:r>
<w:hyperlink w:anchor="cart"><w:r><w:t>cart</w:t></w:r></w:hyperlink><w:bookmarkEnd w:id="1"/></w:p>
<w:p><w:r><w:t>Page </w:t></w:r><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>
</w:body></w:document>

<?xml version="1.0" encoding="UTF-8"?>
<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
    xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
    xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
  <office:body>
    <office:spreadsheet>
      <table:table table:name="Data">
        <table:table-row>
          <table:table-cell office:value-type="string"><text:p>site</text:p></table:table-cell>
          <table:table-cell office:value-type="string"><text:p>day</text:p></table:table-cell>
          <table:table-cell office:value-type="string">
            <office:annotation><text:p>A comment</text:p></office:annotation>
            <text:p>a</text:p>
          </table:table-cell>
          <table:table-cell office:value-type="string"><text:p>b</text:p></table:table-cell>
          <table:table-cell table:number-columns-repeated="16380"/>
        </table:table-row>
        <table:table-row>
          <table:table-cell office:value-type="string" table:number-rows-spanned="2">
            <text:p>R&amp;D<text:s text:c="2"/>farm</text:p>
          </table:table-cell>
          <table:table-cell office:value-type="date" office:date-value="2024-05-01"><text:p>01/05/24</text:p></table:table-cell>
          <table:table-cell office:value-type="float" office:value="1.5" table:number-columns-repeated="2"/>
        </table:table-row>
        <table:table-row>
          <table:covered-table-cell/>
          <table:table-cell office:value-type="date" office:date-value="2024-05-02"/>
          <table:table-cell office:value-type="float" office:value="2"/>
          <table:table-cell office:value-type="percentage" office:value="0.25"><text:p>25%</text:p></table:table-cell>
        </table:table-row>
        <table:table-row table:number-rows-repeated="1048573">
          <table:table-cell table:number-columns-repeated="16384"/>
        </table:table-row>
      </table:table>
    </office:spreadsheet>
  </office:body>
</office:document-content>

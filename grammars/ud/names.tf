% Words that show what kind of name they are in.

define Title /(?xi)^(
  Mr | Mrs | Ms | Miss | Dr | Doctor | Prof | Professor | President | Sen | Senator | Gov | Governor | Gen | General
  | Judge | Justice | Minister | Secretary | Chairman | King | Queen | Prince | Princess | Sir | Lord | Lady | Rev |
  Col | Colonel | Lt | Sgt | Capt | Captain | Rep | Mayor | Pope | Sheikh? | Mullah | Ayatollah | St | Saint | Uncle
  | Aunt | Director | Ambassador | Chief )\.?$/

define Institution /(?x)^(
  Inc | Corp | Co | Ltd | LLC | Company | Corporation | Group | University | College | School | Street | St | Avenue
  | Ave | Road | Park | Hotel | Center | Centre | Hospital | Institute | Foundation | Church | Airport | Island |
  River | Lake | County | City | Bank | Act | Award | House | Hall | Administration | Motors | Electric | Department
  | Court | Office | Energy | Services? )\.?$/

% With the first words of some foreign place names, which are joined as a person's names are.
define GivenName /(?x)^(
  Aaron | Abby | Abdel | Abdul | Abdullah | Abu | Adam | Adolf | Ahmad | Ahmed | Al | Alan | Albert | Alex |
  Alexander | Alfred | Ali | Alice | Allen | Amanda | Amy | Ana | Andrea | Andreas | Andrew | Andy | Angela | Angie
  | Ann | Anna | Anne | Anthony | Antonio | Anwar | Ariel | Arnold | Arthur | Ayman | Barack | Barbara | Barry | Ben
  | Benjamin | Bernard | Beth | Betty | Bill | Billy | Bin | Bob | Bobby | Brad | Brenda | Brent | Brett | Brian |
  Britney | Bruce | Bryan | Buenos | Carl | Carlos | Carol | Caroline | Catherine | Charles | Charlie | Cheryl |
  Chris | Christina | Christine | Christopher | Chuck | Cindy | Claire | Claude | Claudia | Colin | Courtney | Craig
  | Cynthia | Dale | Dan | Dana | Daniel | Danny | Darren | Dave | David | De | Dean | Debbie | Deborah | Debra |
  Del | Denise | Dennis | Derek | Diana | Diane | Dick | Don | Donald | Donna | Doug | Douglas | Earl | Ed | Eddie |
  Edward | Edwin | El | Elizabeth | Ellen | Emily | Emma | Eric | Erik | Erin | Eugene | Eva | Francis | Francisco |
  Frank | Fred | Frederick | Gary | George | Gerald | Gerry | Glen | Glenn | Gordon | Greg | Gregg | Gregory | Hamid
  | Hannah | Hans | Harold | Harry | Hassan | Heather | Helen | Henry | Hillary | Hong | Howard | Hugh | Hugo | Ian
  | Ibn | Ibrahim | Isaac | Ismail | Ivan | Jack | Jackie | Jacob | Jacques | James | Jamie | Jan | Jane | Janet |
  Janice | Jason | Jay | Jean | Jeff | Jeffrey | Jen | Jennifer | Jenny | Jeremy | Jerry | Jessica | Jesus | Jill |
  Jim | Jimmy | Joan | Joe | Joel | Johann | John | Johnny | Jon | Jonathan | Jose | Joseph | Josh | Joshua | Juan |
  Judith | Judy | Julia | Julie | Justin | Karen | Karl | Kate | Katherine | Kathleen | Kathy | Katie | Kay | Keith
  | Kelly | Ken | Kenneth | Kevin | Khalid | Kim | Kimberly | Kyle | La | Larry | Las | Laura | Lauren | Laurie |
  Lawrence | Lee | Leo | Leonard | Leonardo | Leslie | Lewis | Linda | Lisa | Liz | Lori | Los | Louis | Louise |
  Lucy | Luis | Luke | Lynn | Mahmoud | Marc | Margaret | Maria | Marie | Mario | Mark | Martha | Martin | Mary |
  Matt | Matthew | Max | Melanie | Melissa | Michael | Michel | Michele | Michelle | Mick | Mike | Mitch | Mohamed |
  Mohammad | Mohammed | Molly | Muhammad | Nancy | Natalie | Nathan | Neal | Neil | Nicholas | Nick | Nicole | Nina
  | Norman | Oliver | Omar | Osama | Pam | Pamela | Pat | Patricia | Patrick | Patty | Paul | Paula | Pedro | Peggy
  | Pervez | Pete | Peter | Phil | Philip | Phillip | Phyllis | Pierre | Puerto | Rachel | Ralph | Randy | Ray |
  Raymond | Rebecca | Renee | Rhonda | Richard | Rick | Rio | Rita | Rob | Robert | Robin | Rod | Roger | Ron |
  Ronald | Ross | Roy | Russell | Ruth | Ryan | Saddam | Sally | Sam | Samuel | San | Sandra | Santa | Sao | Sara |
  Sarah | Scott | Sean | Sergey | Seth | Sharon | Shawn | Sheila | Shirley | Simon | Sonia | Sri | Stacey | Stan |
  Stanley | Stephanie | Stephen | Steve | Steven | Stuart | Sue | Susan | Suzanne | Tana | Ted | Teresa | Terry |
  Theodore | Thomas | Tim | Timothy | Tina | Toby | Todd | Tom | Tommy | Toni | Tony | Tracy | Travis | Troy |
  Valerie | Van | Victor | Vince | Vincent | Vladimir | Walter | Warren | Wayne | Wendy | William | Willie | Yasser )$/

% Adjectives, although the treebank tags them NNP.
define NameAdjective /(?x)^(
  Advanced | Advisory | African | American | Arab | Arabian | Arctic | Asian | Atomic | Australian | Bad | Basic |
  Best | Big | Black | Blue | Bright | British | Canadian | Catholic | Central | Chemical | Chinese | Christian |
  Civil | Clean | Clear | Cold | Commercial | Communist | Creative | Criminal | Czech | Daily | Dark | Democratic |
  Dental | Eastern | Economic | Egyptian | Electoral | Electronic | Environmental | European | Executive | Far |
  Federal | Financial | Fine | First | Foreign | French | Fresh | General | Global | Golden | Good | Grand | Great |
  Green | High | Holy | Hot | Human | Independent | Indian | Industrial | Internal | International | Iranian | Iraqi
  | Islamic | Israeli | Italian | Japanese | Joint | Last | Latin | Legal | Little | Lone | Long | Lucky | Medical |
  Mexican | Middle | Military | Muslim | National | Natural | Naval | New | Northern | Nuclear | Old | Olympic |
  Palestinian | Personal | Presidential | Prime | Professional | Public | Purple | Real | Red | Regional |
  Regulatory | Religious | Republican | Revolutionary | Royal | Russian | Saudi | Scientific | Second | Senior |
  Social | Southern | Soviet | Special | Strategic | Super | Supreme | Tamil | Third | United | Veterinary |
  Vietnamese | Western | White | Whole | Wild )$/
